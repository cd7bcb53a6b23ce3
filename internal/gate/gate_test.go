package gate

import (
	"errors"
	"strings"
	"testing"
)

const (
	limiting = "Add rate limiting to the login endpoint"
	phoneZH  = "给登录页面加上手机号验证码登录"
	exporter = "write a csv export for monthly invoices"
)

func TestWrappingIsStripped(t *testing.T) {
	t.Parallel()
	both := Answer{"CSV export", "csv-export"}
	for raw, want := range map[string]Answer{
		"CSV export\ncsv-export":                                                   both,
		"\ufeff CSV export \r\n\r\ncsv-export\r\n":                                 both,
		"\x1b[1mCSV export\x1b[0m\ncsv-export":                                     both,
		"csv-export\nCSV export":                                                   both,
		"Title: CSV export\nSlug: csv-export":                                      both,
		"**Title:** CSV export\n**Slug:** `csv-export`":                            both,
		"1. CSV export\n2. csv-export":                                             both,
		"Line 1: CSV export\nLine 2: csv-export":                                   both,
		"Title:\nCSV export\nSlug:\ncsv-export":                                    both,
		"Title: CSV export Slug: csv-export":                                       both,
		"CSV export | csv-export":                                                  both,
		"CSV export (csv-export)":                                                  both,
		`CSV export\ncsv-export`:                                                   both,
		"# CSV export\n\nCSV_Export":                                               both,
		"```text\nCSV export\ncsv-export\n```":                                     both,
		`{"title":"CSV export","slug":"csv-export"}`:                               both,
		"```json\n{\n\"Title\": \"CSV export\",\n\"slug\": \"csv-export\"\n}\n```": both,
		"Here is the title:\n{\"title\":\"CSV export\",\"slug\":\"csv-export\"}":   both,
		"<title>CSV export</title><slug>csv-export</slug>":                         both,
		"Sure! Here are the title and slug:\n\nCSV export\ncsv-export":             both,
		"Sure!\nCSV export\ncsv-export\nLet me know if you want more.":             both,
		"<think>Title: Draft\nhmm</think>\nCSV export\ncsv-export":                 both,
		"so maybe Invoices</think>CSV export\ncsv-export<|im_end|>":                both,
		"Draft title: Invoices\nFinal title: CSV export\ncsv-export":               both,
		"Of course, here is a short name for it:\ncsv-export":                      {"csv-export", "csv-export"},
		"Slug: csv-export":                                                         {"csv-export", "csv-export"},
		`"CSV export".`:                                                            {Title: "CSV export"},
		"「CSV export」":                                                             {Title: "CSV export"},
		"标题：CSV export":                                                            {Title: "CSV export"},
		"Titre : « CSV export »":                                                   {Title: "CSV export"},
		"Sure, here's a title: **CSV export**":                                     {Title: "CSV export"},
		`The title is "CSV export"`:                                                {Title: "CSV export"},
		"CSV\u202e export\x07":                                                     {Title: "CSV export"},
		"Invoices: CSV export":                                                     {Title: "Invoices: CSV export"},
		"Page title: CSV export":                                                   {Title: "Page title: CSV export"},
		"CSV export (billing-service)":                                             {Title: "CSV export (billing-service)"},
		"Export `invoices` in C#":                                                  {Title: "Export invoices in C#"},
		`"CSV" export for "invoices"`:                                              {Title: `"CSV" export for "invoices"`},
		"CSV export\nkebab-case-slug":                                              {Title: "CSV export"},
		"CSV export\ni-cannot-help-with-that":                                      {Title: "CSV export"},
		"CSV export\nphone-otp-login":                                              {Title: "CSV export"},
		"CSV export\n导出":                                                           {Title: "CSV export"},
		"CSV export\nexport-for-kim@example.org":                                   {Title: "CSV export"},
		"CSV export\nexport-export-export-export":                                  {Title: "CSV export"},
	} {
		if got, err := Judge(raw, Context{Prompt: exporter, Style: "auto"}); got != want || err != nil {
			t.Errorf("Judge(%q) = %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestRejectionsGiveTheirReason(t *testing.T) {
	t.Parallel()
	long := "We have been seeing lots of failed logins on the staging site since Monday and need a limit"
	for _, c := range []struct {
		prompt, raw string
		want        error
	}{
		{limiting, " \n", errEmpty},
		{limiting, "<think>Login limit</think>", errEmpty},
		{limiting, strings.Repeat("a ", maxReply), errHuge},
		{limiting, "<think>The title could be Login rate limiting", errUnfinished},
		{limiting, "The user wants rate limiting", errReasoning},
		{limiting, "I'm sorry, I can't add rate limiting", errRefusal},
		{"https://example.com/docs/rate-limits", "I cannot browse the rate limits page", errRefusal},
		{phoneZH, "抱歉，我无法处理登录", errRefusal},
		{limiting, "Sure, I'll add rate limiting", errAnswer},
		{limiting, "Which login endpoint?", errQuestion},
		{limiting, "A specific title in English\nkebab-case-slug", errEcho},
		{"fix the 401 on upload", "API Error: 401 Unauthorized", errFailure},
		{"fix the 401 on upload", "401 Unauthorized", errFailure},
		{limiting, "Rate limit exceeded", errFailure},
		{limiting, "Invalid API key · Please run /login", errFailure},
		{limiting, `{"error":{"message":"login"}}`, errFailure},
		{limiting, "Reading login files…", errStatus},
		{limiting, "New session - 2026-03-01T10:00:00.000Z", errPlaceholder},
		{"continue", "Continue", errPlaceholder},
		{limiting, "Login login login", errRepetition},
		{phoneZH, "登录登录登录登录", errRepetition},
		{"do SHOP-41 and SHOP-44 overlap?", "SHOP-41 and SHOP-44 do not overlap.", errSentence},
		{limiting, "Login limits\nLogin throttle\nLogin guard", errLines},
		{limiting, "```go\nlimiter.Wait(login)\n```", errCode},
		{long, "We have been seeing lots of failed logins on the", errCutPrompt},
		{long, "We have been seeing lots of fai", errCutPrompt},
		{limiting, "Add rate limiting to the…", errCutPrompt},
		{limiting, "Add dark mode toggle", errFooting},
		{limiting, "Login limit for kim@example.org", errSecret},
		{"log in with password Tulip-Gravel-88", "Log in with tulip gravel", errSecret},
		{"log in with password [redacted] and check the queue", "Check queue with Tulip-Gravel-88", errSecret},
		{limiting, "Login limit at https://example.com", errAddress},
		{limiting, "Login limit in /home/kim/app", errAddress},
		{limiting, `Login limit in C:\Users\kim`, errAddress},
		{"", "kim@laptop: app", errProgram},
	} {
		if got, err := Judge(c.raw, Context{Prompt: c.prompt, Style: "auto"}); !errors.Is(err, c.want) {
			t.Errorf("Judge(%.60q) = %q, %v; want %v", c.raw, got, err, c.want)
		}
	}
}

func TestLanguage(t *testing.T) {
	t.Parallel()
	const (
		spanishPrompt = "necesito que agregues un campo de descuento al formulario de presupuestos"
		germanPrompt  = "Kannst du bitte die Mehrwertsteuer auf der Rechnung getrennt ausweisen"
		polishPrompt  = "sprawdź kopie zapasowe"
	)
	for _, c := range []struct {
		prompt, style, raw string
		right              bool
	}{
		{phoneZH, "auto", "手机验证码登录\nphone-otp-login", true},
		{phoneZH, "zh", "手机验证码登录", true},
		{phoneZH, "en", "phone-otp-login", true},
		{phoneZH, "en", "Phone OTP login", true},
		{phoneZH, "auto", "Phone OTP login", false},
		{phoneZH, "en", "手机验证码登录", false},
		{phoneZH, "auto", "電話番号ログイン", false},
		{phoneZH, "ja", "電話番号ログイン", true},
		{phoneZH, "ja", "手机验证码登录", false},
		{"给 webhook 加上重试", "auto", "webhook 重试", true},
		{"给 webhook 加上重试", "en", "webhook 重试", false},
		{"为什么 useEffect 报 TypeError", "zh", "useEffect TypeError", true},
		{"帮我配置 docker compose", "auto", "Docker Compose", true},
		{limiting, "auto", "登录限流", false},
		{limiting, "zh-CN", "登录限流", true},
		{limiting, "zh", "Login rate limiting", false},
		{limiting, "ru", "Ограничение входа", true},
		{limiting, "auto", "Añadir límite al login", false},
		{limiting, "de", "Login rate limiting", false},
		{limiting, "de", "Ratenbegrenzung für Login", true},
		{"translate the 登录 button in the header to English", "auto", "Translate 登录 button", true},
		{spanishPrompt, "auto", "Descuento en presupuestos", true},
		{spanishPrompt, "auto", "Add discount field", false},
		{spanishPrompt, "en", "Quote discount field", true},
		{spanishPrompt, "en", "Campo de descuento", false},
		{germanPrompt, "en", "Mehrwertsteuer ausweisen", false},
		{germanPrompt, "en", "Itemize VAT", true},
		{polishPrompt, "pl", "Sprawdzenie kopii zapasowych", true},
		{polishPrompt, "auto", "Kopie zapasowe", true},
		{polishPrompt, "pl", "Check the backups", false},
		{limiting, "pl", "Limit żądań logowania", true},
		{limiting, "ta", "உள்நுழைவு வரம்பு", true},
		{"أضف صفحة تسجيل الدخول", "auto", "صفحة تسجيل الدخول", true},
	} {
		_, err := Judge(c.raw, Context{Prompt: c.prompt, Style: c.style})
		if c.right && err != nil || !c.right && !errors.Is(err, ErrLanguage) {
			t.Errorf("Judge(%q) for %q under %s: %v", c.raw, c.prompt, c.style, err)
		}
	}
}

func TestInstructionsLiftOnlyTheFootingTest(t *testing.T) {
	t.Parallel()
	c := Context{Prompt: limiting, Style: "auto", Instructed: true}
	if got, err := Judge("Bouncer at the door\ndoor-bouncer", c); got != (Answer{"Bouncer at the door", "door-bouncer"}) {
		t.Errorf("a witty title gave %q, %v", got, err)
	}
	if _, err := Judge("Sorry, no jokes", c); !errors.Is(err, errRefusal) {
		t.Errorf("a refusal gave %v", err)
	}
}

func TestLeakingSlugIsDropped(t *testing.T) {
	t.Parallel()
	c := Context{Prompt: "change the grafana login to hunterMoth42 on 203.0.113.47", Style: "auto"}
	for _, slug := range []string{"grafana-hunter-moth", "grafana-203-0-113-47"} {
		if got, err := Judge("Change Grafana login\n"+slug, c); got != (Answer{Title: "Change Grafana login"}) {
			t.Errorf("slug %s gave %q, %v", slug, got, err)
		}
	}
}

func TestTerminalTitles(t *testing.T) {
	t.Parallel()
	for raw, want := range map[string]string{
		"✳ Fix login redirect": "Fix login redirect", "OC | Fix login redirect": "Fix login redirect",
		"⠋ Working - Fix login redirect - grok": "Fix login redirect", "Fix login redirect | shop": "Fix login redirect",
		"Amp: Fix login redirect": "Fix login redirect", "修复登录页面": "修复登录页面", "Cursor pagination bug": "Cursor pagination bug",
		"✳ Claude Code": "", "GitHub Copilot": "", "Gemini CLI v0.9.1": "", "Gemini - shop": "", "π - shop": "", "◇  Ready (shop)": "",
		"✋ Action Required (shop)": "", "✦ Working… (shop)": "", "zsh": "", "-bash": "", "my-project": "", "npm run dev": "",
		"droid --resume": "", "kim@laptop:~/shop": "", "~/My Projects/shop": "", "Waiting for input": "", "New chat": "", "Untitled 2": "",
	} {
		if got, err := Judge(raw, Context{Style: "auto"}); got.Title != want {
			t.Errorf("Judge(%q) = %q, %v; want %q", raw, got.Title, err, want)
		}
	}
}

func TestThePromptsLabelIsStripped(t *testing.T) {
	t.Parallel()
	if got, err := Judge("Task: CSV export", Context{Prompt: "add a CSV export"}); got.Title != "CSV export" {
		t.Errorf("got %+v, %v", got, err)
	}
}
