package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"earmark/internal/agent"
	"earmark/internal/engine"
	"earmark/internal/ledger"
	"earmark/internal/naming"
	"earmark/internal/title"
)

// maxPromptMiB is the most that name reads from stdin.
const maxPromptMiB = 16

// named is what name prints.
type named struct {
	Title   string `json:"title"`
	Label   string `json:"label"`
	Slug    string `json:"slug"`
	Trivial bool   `json:"trivial"`
	// Source is the rung or the engine that gave the name, and empty with no name.
	Source string `json:"source"`
}

func namedBy(source string, n title.Name) named {
	if n.Title == "" {
		return named{Trivial: true}
	}
	return named{Title: n.Title, Label: n.Label, Slug: n.Slug, Source: source}
}

func (a *app) nameCommand() *cobra.Command {
	var asJSON bool
	var session sessionFlags
	cmd := &cobra.Command{
		Use:   "name [TEXT]",
		Short: "Print the name for a prompt or a stored session",
		Long: `Print the name for TEXT, for standard input (up to 16 MiB), or for a stored session.
Nothing is changed. Text is named offline unless the engine setting lists a model.
A prompt with no task in it has no name: the exit code is 1, or with --json "trivial" is true.`,
		Example: `  earmark name "the OAuth login redirects to a 404, can you fix it?"
  git log -1 --format=%B | earmark name --json
  earmark name --engine claude --style en "给登录页面加上手机号验证码登录"
  earmark name --agent codex --session 0198f2c4-7d1e-7a52-b3c9-5e0d41a6f7b8`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			var result named
			var err error
			switch {
			case !session.given():
				result, err = a.nameText(cmd.Context(), args)
			case len(args) == 0:
				result, err = a.nameSession(cmd.Context(), session)
			default:
				err = usagef("give either TEXT or --agent and --session")
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return a.printJSON(result)
			case result.Trivial:
				return errors.New("there is no task in that to name")
			}
			_, err = fmt.Fprintln(a.stdout, result.Title)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print title, label, slug, trivial and source as JSON")
	session.addTo(cmd)
	a.addSettingFlags(cmd)
	return cmd
}

func (a *app) nameText(ctx context.Context, args []string) (named, error) {
	scope := a.scope("")
	settings, err := a.settings(scope)
	if err != nil {
		return named{}, err
	}
	prompt, err := a.readPrompt(args)
	if err != nil {
		return named{}, err
	}
	local, ok := title.Offline(prompt, settings.Names())
	engines := settings.ModelEngines()
	if !ok || len(engines) == 0 {
		return namedBy(ledger.Local, local), nil
	}
	if settings.Offline(scope.Dir) {
		a.warn(errors.New("this folder is local-only, so no model is asked"))
		return namedBy(ledger.Local, local), nil
	}

	ctx, stop := interruptible(ctx)
	defer stop()
	result := engine.Ask(ctx, engine.Request{
		Engines: engines, Prompt: prompt, Session: agent.Session{Dir: scope.Dir}, Env: a.env, Settings: settings, StateDir: a.env.StateDir(),
	})
	for _, attempt := range result.Attempts {
		if attempt.Err != nil {
			a.warn(fmt.Errorf("%s: %w", strings.TrimSpace(attempt.Engine+" "+attempt.Model), attempt.Err))
		}
	}
	if result.Engine == "" {
		return namedBy(ledger.Local, local), ctx.Err()
	}
	return namedBy(result.Engine, naming.FromAnswer(result.Answer, settings.Names())), nil
}

func (a *app) nameSession(ctx context.Context, flags sessionFlags) (named, error) {
	owner, session, err := flags.read(a)
	if err != nil {
		return named{}, err
	}
	settings, err := a.settings(a.scope(session.Dir))
	if err != nil {
		return named{}, err
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	// This shell's environment is not the session's own, so auto asks no model.
	record, err := naming.Preview(ctx, naming.Job{Agent: owner, Ref: session.Ref, Env: settings.AgentEnv(a.env), Settings: settings, Ledger: ledger.Open(a.env)})
	for _, step := range record.Steps {
		tried, _, _ := strings.Cut(step.Rung, " ")
		if tried != record.Rung && slices.Contains(settings.ModelEngines(), tried) {
			a.warn(fmt.Errorf("%s: %s", step.Rung, step.Verdict))
		}
	}
	return namedBy(record.Rung, record.Name), err
}

func (a *app) readPrompt(args []string) (string, error) {
	text := strings.Join(args, " ")
	switch {
	case len(args) > 0 && text != "-":
		return text, nil
	case len(args) == 0 && isTerminal(a.stdin):
		return "", usagef("give the text to name, as an argument or on standard input")
	}
	data, err := io.ReadAll(io.LimitReader(a.stdin, maxPromptMiB<<20+1))
	if err != nil {
		return "", fmt.Errorf("reading standard input: %w", err)
	}
	if len(data) > maxPromptMiB<<20 {
		return "", fmt.Errorf("the input is larger than the limit of %d MiB", maxPromptMiB)
	}
	text, _, err = transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text, err
}
