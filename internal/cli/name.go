package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"earmark/internal/engine"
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
	cmd := &cobra.Command{
		Use:   "name [TEXT]",
		Short: "Print the name for a prompt or a stored session",
		Long: `Print the name for TEXT, for standard input (up to 16 MiB), or for a stored session.
Nothing is changed. Text is named offline unless the engine setting lists a model.
A prompt with no task in it has no name: the exit code is 1, or with --json "trivial" is true.`,
		Example: `  earmark name "the OAuth login redirects to a 404, can you fix it?"
  git log -1 --format=%B | earmark name --json
  earmark name --engine claude --style en "给登录页面加上手机号验证码登录"
  earmark name --agent codex --session ~/.codex/sessions/2026/05/04/rollout-*.jsonl`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := a.nameText(cmd.Context(), args)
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
	if !ok || len(engines) == 0 || settings.Offline(scope.Dir) {
		return namedBy("local", local), nil
	}

	ctx, stop := interruptible(ctx)
	defer stop()
	// With no state folder nothing is written, and no engine is skipped for an old failure.
	result := engine.Ask(ctx, engine.Request{Engines: engines, Prompt: prompt, Env: settings.AgentEnv(a.env), Settings: settings})
	for _, attempt := range result.Attempts {
		if attempt.Err != nil {
			a.warn(fmt.Errorf("%s: %w", strings.TrimSpace(attempt.Engine+" "+attempt.Model), attempt.Err))
		}
	}
	if result.Engine == "" {
		return namedBy("local", local), ctx.Err()
	}
	name := title.FromTitle(result.Answer.Title, settings.Names())
	if result.Answer.Slug != "" {
		name.Slug = result.Answer.Slug
	}
	return namedBy(result.Engine, name), nil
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
