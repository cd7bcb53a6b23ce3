package title

import (
	"slices"
	"strings"
	"testing"
)

// These names pin what the embedded network does. Training anew may change a few for others as good.
func TestOffline(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ prompt, title, label, slug string }{
		// Plain asks.
		{"Can you please fix the OAuth login redirect?", "Fix OAuth login redirect", "OAuth redirect", "fix-oauth-login-redirect"},
		{"fix ci", "Fix CI", "Fix CI", "fix-ci"},
		{"audit the cart", "Audit cart", "Audit cart", "audit-cart"},
		{"continue the postgres migration", "Continue Postgres migration", "Postgres", "continue-postgres-migration"},
		{"get rid of all the unused feature flags in this repo", "Unused feature flags", "Feature flags", "unused-feature-flags"},
		{"write some unit tests for the coupon validator", "Coupon validator unit tests", "Coupon tests", "coupon-validator-unit-tests"},
		{"replace moment with date-fns in the reports", "Replace moment with date-fns", "Date-fns", "replace-moment-with-date-fns"},
		// Identifiers and tickets.
		{"rename get_user_id", "Rename get_user_id", "get_user_id", "rename-get-user-id"},
		{"document /api/users", "Document /api/users", "/api/users", "document-api-users"},
		{"port the parser to C#", "Port parser to C#", "Parser C#", "port-parser-to-csharp"},
		{"add skeleton-loading-state", "Skeleton-loading-state", "Skeleton state", "skeleton-loading-state"},
		{"PAY-88 round refunds", "PAY-88 round refunds", "Refunds", "pay-88-round-refunds"},
		{"do SHOP-41 and SHOP-44 overlap?", "SHOP-41 SHOP-44 overlap", "SHOP-41", "shop-41-shop-44-overlap"},
		{"fix the 401 on upload", "Fix 401 on upload", "Upload 401", "fix-401-on-upload"},
		// The ask among other text.
		{"You are a senior engineer. Never touch the tests.\n\nMove the queue to Redis.", "Move queue to Redis", "Redis queue", "move-queue-to-redis"},
		{"The docker image is 2 GB. Make it smaller.", "Make Docker image smaller", "Docker image", "make-docker-image-smaller"},
		{"Implement the following plan:\n\n# Shift swapping\n\n## Steps\n- Add a table", "Shift swapping", "Shift swapping", "shift-swapping"},
		{"speed up the importer\n<system-reminder>Add billing alerts.</system-reminder>", "Speed up importer", "Importer", "speed-up-importer"},
		{"Base directory for this skill: /home/kim/skills/audit\n\nWrite reports.\n\nARGUMENTS: the cart", "Audit cart", "Audit cart", "audit-cart"},
		{"\ufeffFIX THE LOGIN PAGE\r\n", "Fix login page", "Fix login page", "fix-login-page"},
		// The subject and the ask in different clauses.
		{"When a user applies two coupons the total goes negative. Can you take a look?", "Coupons total goes negative", "Coupons total", "coupons-total-goes-negative"},
		{"The auditors came on Monday. The single finding is that sessions never expire.", "Sessions never expire", "Sessions", "sessions-never-expire"},
		{"The interns keep pushing keys. A pre-commit hook would help.", "Pre-commit hook pushing keys", "Pre-commit", "pre-commit-hook-pushing-keys"},
		// Nouns that could be verbs.
		{"why is my docker build so slow", "Docker build slow", "Docker build", "docker-build-slow"},
		{"build is failing", "Build failing", "Build failing", "build-failing"},
		{"I deleted the migrations folder", "Deleted migrations folder", "Migrations", "deleted-migrations-folder"},
		// Questions.
		{"how does session invalidation work here?", "Session invalidation", "Invalidation", "session-invalidation"},
		{"why does the importer crash?", "Importer crash", "Importer crash", "importer-crash"},
		{"udpate the helm chart values", "Update Helm chart values", "Helm chart", "update-helm-chart-values"},
		{"use it to send the weekly digest", "Weekly digest", "Weekly digest", "weekly-digest"},
		{"give the settings page a dark mode", "Dark mode settings page", "Dark mode", "dark-mode-settings-page"},
		{"encrypt the session cookies", "Encrypt session cookies", "Encrypt cookie", "encrypt-session-cookies"},
		{"count orphaned contacts", "Count orphaned contacts", "Orphaned", "count-orphaned-contacts"},
		{"## Purpose\nWe sell bikes.\n\n## What to build\nA frame size filter.", "Frame size filter", "Frame size", "frame-size-filter"},
		// Addresses, paths and pasted output.
		{"@Stepper.tsx add a vertical variant", "Stepper vertical variant", "Stepper", "stepper-vertical-variant"},
		{"https://example.com/docs/rate-limits", "Rate limits docs", "Rate limits", "rate-limits-docs"},
		{"https://github.com/kim/ferry/issues/88", "Ferry issue 88", "Ferry issue 88", "ferry-issue-88"},
		{"refactor /Users/kim/src/cart/index.ts", "Refactor cart", "Refactor cart", "refactor-cart"},
		{"Traceback (most recent call last):\n  File \"/srv/sync.py\", line 2, in run\nKeyError: 'region'\n\nfix this", "Fix KeyError region", "KeyError", "fix-key-error-region"},
		{"--- FAIL: TestLeaseRenewal (2.01s)\nFAIL\n\nwhy?", "TestLeaseRenewal", "LeaseRenewal", "test-lease-renewal"},
		// Other languages.
		{"给 webhook 加上重试", "webhook 加上重试", "webhook 重试", "webhook-jia-shang-zhong-shi"},
		{"幫我把報表模組的註解翻成英文", "報表模組註解翻成英文", "註解翻成英文", "bao-biao-mo-zu-zhu-jie-fan-cheng-ying"},
		{"게시판에 무한 스크롤 좀 추가해줘", "게시판 무한 스크롤 추가", "게시판 스크롤", "gesipan-muhan-seukeurol-cuga"},
		{"necesito que agregues un modo oscuro", "Agregar modo oscuro", "Modo oscuro", "agregar-modo-oscuro"},
		{"нужно сделать синхронизацию остатков", "Синхронизация остатков", "Синхронизация", "sinkhronizatsiia-ostatkov"},
		{"sprawdź kopie zapasowe", "Kopie zapasowe", "Kopie zapasowe", "kopie-zapasowe"},
	} {
		got, _ := Offline(c.prompt, standard())
		if got.Title != c.title || got.Label != c.label || got.Slug != c.slug {
			t.Errorf("%q\n got %q, %q, %q\nwant %q, %q, %q", c.prompt, got.Title, got.Label, got.Slug, c.title, c.label, c.slug)
		}
	}
}

func TestWidthDecidesHowMuchIsKept(t *testing.T) {
	t.Parallel()
	const prompt = "could you add a dark mode toggle to the account settings page"
	for width, want := range map[int]string{
		64: "Add dark mode toggle to account settings page",
		28: "Dark mode toggle",
		16: "Dark mode toggle",
		3:  "Da…",
		0:  "",
	} {
		if got, _ := Offline(prompt, Options{Width: width}); got.Title != want {
			t.Errorf("in %d columns: got %q, want %q", width, got.Title, want)
		}
	}
}

func TestTheAskIsFoundAtEitherEndOfAHugePrompt(t *testing.T) {
	t.Parallel()
	log := strings.Repeat("2026-03-01 06:00:02 INFO request served in 12 ms\n", 30000)
	for _, prompt := range []string{"speed up the importer\n\n" + log, log + "\nplease speed up the importer"} {
		if got, _ := Offline(prompt, standard()); got.Title != "Speed up importer" {
			t.Errorf("got %q", got.Title)
		}
	}
}

func TestTrivial(t *testing.T) {
	t.Parallel()
	for _, prompt := range []string{
		"", " \n", "ok", "go on please", "Yes, do it!", "hey", "thanks a lot 👍", "fix it", "go with option 2", "[Image #1]", "[redacted]",
		"!ls -la", "/clear", "/model opus", "/compact keep the test results", "/review", "<command-name>/cost</command-name>",
		"brb", "good morning Claude", "back from lunch, you there?", "nice to meet you", "我回来了",
		"在吗", "好的，继续", "続けてください", "네 계속해 주세요", "sí, dale", "obrigado", "merci, continue", "ja, mach weiter", "спасибо", "grazie",
	} {
		if !Trivial(prompt) {
			t.Errorf("%q is taken for a task", prompt)
		}
	}
	for _, prompt := range []string{
		"fix ci", "commit", "run the tests", "continue the postgres migration", "hello world in zig", "ok button is misaligned",
		"/security-review", "/review the cart", "/login returns 500 on Safari", "!!! checkout is down", "继续写爬虫", "what does this project do?",
	} {
		if Trivial(prompt) {
			t.Errorf("%q is called trivial", prompt)
		}
	}
}

func TestANegationIsNotLost(t *testing.T) {
	t.Parallel()
	for prompt, opposite := range map[string]string{
		"do not delete the user table":                  "Delete",
		"don't retry failed payments":                   "Retry",
		"the notes are not being saved in the database": "Notes saved",
		"不要删除用户表":                                       "删除",
		"别删除用户表":                                        "删除",
	} {
		if got, _ := Offline(prompt, standard()); got.Title == "" || strings.HasPrefix(got.Title, opposite) || strings.HasPrefix(got.Label, opposite) {
			t.Errorf("%q gives %+v", prompt, got)
		}
	}
}

func TestAWordThatTurnsTheMeaningStaysWithItsPhrase(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ prompt, word, turn string }{
		{"delete everything except the logs", "logs", "except"},
		{"deploy without running migrations", "migrations", "without"},
		{"no more emails on signup", "more", "no more"},
		{"stop retrying failed payments", "retry", "stop"},
		{"禁止用户删除订单", "删除", "禁止"},
		{"テーブルを削除しないで", "削除", "しない"},
		{"Der Login funktioniert nicht", "funktioniert", "nicht"},
		{"le login ne marche pas", "marche", "pas"},
		{"rename getUserByID to deleteUser", "delete", "deleteUser"},
	} {
		got, _ := Offline(c.prompt, standard())
		for _, name := range []string{got.Title, got.Label} {
			if name == "" || holds(name, []string{c.word}) && !holds(name, []string{c.turn}) {
				t.Errorf("%q gives %+v", c.prompt, got)
			}
		}
	}
}

func TestAnOpeningTicketIsKeptAtAnyWidth(t *testing.T) {
	t.Parallel()
	for _, width := range []int{28, 64} {
		if got, _ := Offline("[OPS-7] rotate the staging certificates", Options{Width: width}); !strings.HasPrefix(got.Title, "OPS-7 ") {
			t.Errorf("in %d columns: got %q", width, got.Title)
		}
	}
}

func TestPeopleAndLikelyPasswordsStayOutOfNames(t *testing.T) {
	t.Parallel()
	wide := Options{Width: 120, LabelWidth: 14}
	for prompt, private := range map[string][]string{
		"customer Ada Marie Vossberg cannot log in":                                     {"ada", "marie", "voss"},
		"the refund for Sean O'Brien (sean@example.com) is stuck":                       {"sean", "brien"},
		"reset the quota of Anne-Marie Dubois, anne@example.com":                        {"anne", "dubois"},
		"I set the cluster cookie to youziCha8840, design a failover":                   {"youzi", "8840"},
		"sign in on 192.0.2.7 as ops, Parcel#6084, and fix the cron":                    {"parcel", "6084"},
		"patient 00482913 (eve@example.com) sees results twice":                         {"00482913"},
		"entra con el usuario pgarrido y la contraseña Nispero#407 y mira las facturas": {"garrido"},
		"Benutzer mkrause mit Passwort Sommer#2024 kann keine Rechnungen laden":         {"krause"},
		"用户名 wlei88 密码 Abc#12345 登录后报表空白":                                               {"wlei"},
		"用户李娜 17000000418 登录不了":                                                         {"李娜"},
		"the backup of ~jwhitaker fails":                                                {"whitaker"},
		"客户王建国退款失败":                                                                     {"王", "建国"},
		"用户阚䶮岚（手机 17000000418）实名认证失败":                                                   {"䶮岚"},
		"会員の山田太郎さん（090-1234-5678）の予約が消えています":                                            {"山田", "太郎"},
		"김민수 고객(010-1234-5678) 환불이 안 돼요":                                                {"김민수"},
	} {
		if got, _ := Offline(prompt, wide); got.Title == "" || holds(got.Title, private) {
			t.Errorf("%q gives %+v", prompt, got)
		}
	}
	for _, subject := range []string{"test_login_returns_401", "TestRetryOn503", "Float32Array", "secp256k1", "stm32f407", "Monte Carlo"} {
		if got, _ := Offline("fix "+subject, wide); !strings.Contains(got.Title, subject) {
			t.Errorf("%q is lost from %+v", subject, got)
		}
	}
	for prompt, subject := range map[string]string{"会员黄金等级折扣算错": "黄金", "192.0.2.5 上的张量形状不对": "张量", "사용자 이미지 업로드 실패": "이미지"} {
		if got, _ := Offline(prompt, wide); !strings.Contains(got.Title, subject) {
			t.Errorf("%q is taken for a person in %+v", subject, got)
		}
	}
}

func TestJargonIsNotTakenForASlipAndRewritten(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"gsap", "uint", "deprecation"} {
		if got, _ := Offline("fix the "+word+" warning", standard()); !strings.Contains(strings.ToLower(got.Title), word) {
			t.Errorf("%q is lost from %+v", word, got)
		}
	}
}

func TestNoScrapsOfSyntaxReachAName(t *testing.T) {
	t.Parallel()
	for prompt, scrap := range map[string]string{
		"@Dockerfile 改成同时支持 arm64 和 amd64":                                                                                      "@",
		"这个怎么处理\n\nERROR 1366: Incorrect string value: '\\xF0' for column 'signature'":                                          "for column",
		"FATAL EXCEPTION: main\nProcess: com.example.stride, PID: 8812\njava.lang.IllegalStateException: Fragment not attached": "java",
	} {
		if got, _ := Offline(prompt, standard()); got.Title == "" || strings.HasPrefix(got.Title, scrap) || strings.Contains(got.Label, scrap) {
			t.Errorf("%q gives %+v", prompt, got)
		}
	}
}

func TestRoughSlugs(t *testing.T) {
	t.Parallel()
	for prompt, rough := range map[string]bool{
		"fix the importer": false, "corrige la búsqueda": false, "把 axios 换成 ky": false,
		"给 webhook 加上重试": true, "検索を速くして 🚀": true, "검색 속도 개선": true, "ускорь поиск": true,
	} {
		if got, _ := Offline(prompt, standard()); got.Rough != rough || got.Slug == "" {
			t.Errorf("%q gives %+v", prompt, got)
		}
	}
}

func TestEnglishStyleIsKebabCase(t *testing.T) {
	t.Parallel()
	o := standard()
	o.Style = "en"
	for prompt, want := range map[string]Name{
		"fix the OAuth login redirect": {Title: "fix-oauth-login-redirect", Label: "oauth-redirect", Slug: "fix-oauth-login-redirect"},
		"agrega un modo oscuro":        {Title: "Agregar modo oscuro", Label: "Modo oscuro", Slug: "agregar-modo-oscuro"},
	} {
		if got, _ := Offline(prompt, o); got != want {
			t.Errorf("%q gives %+v, want %+v", prompt, got, want)
		}
	}
}

func TestFromTitle(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, title, label string }{
		{"Fix the OAuth login redirect", "Fix the OAuth login redirect", "OAuth redirect"},
		{"Add API rate limiting", "Add API rate limiting", "Rate limiting"},
		{"Optimize database queries", "Optimize database queries", "Database query"},
		{"Make button blue", "Make button blue", "Button blue"},
		{"Write silence detector", "Write silence detector", "Silence"},
		{"Fix the build", "Fix the build", "Fix the build"},
		{"Implement rate limiting for the public search endpoint", "Rate limiting for search", "Rate limiting"},
		{"Investigate Memory Leak in Transcoder Worker", "Transcoder Memory Leak", "Memory Leak"},
		{"add-a-retry-queue-for-outgoing-webhooks", "retry-queue-for-webhooks", "retry-queue"},
		{"为订单列表添加按状态筛选和批量导出的功能", "订单列表添加状态筛选", "订单状态筛选"},
		{"Fix\u202e the\x1b\tcart", "Fix the cart", "Fix the cart"},
	} {
		if got := FromTitle(c.text, standard()); got.Title != c.title || got.Label != c.label {
			t.Errorf("%q\n got %q, %q\nwant %q, %q", c.text, got.Title, got.Label, c.title, c.label)
		}
	}
}

func TestManualNamesStayAsTyped(t *testing.T) {
	t.Parallel()
	const typed = "the big release, part 2 of the plan!"
	want := Name{Title: typed, Label: typed, Slug: "the-big-release-part-2-of-the-plan"}
	if got := Manual("\u202e"+typed+"\x07\n", Options{Width: 10, LabelWidth: 5, Style: "en"}); got != want {
		t.Errorf("got %+v", got)
	}
	if got := Manual("🚀", standard()); got.Title != "🚀" || got.Slug == "" || !got.Rough {
		t.Errorf("got %+v", got)
	}
	long := strings.Repeat("payroll export ", 10)
	if got := Manual(long, standard()); got.Title != strings.TrimSpace(long) || got.Label != "Payroll export" {
		t.Errorf("got %+v", got)
	}
}

func TestSlug(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"  Fix: the Café's C++ build!": "fix-the-cafes-cpp-build",
		"--csv__export--":              "csv-export",
		"GitHub getUserName":           "github-get-user-name",
		"🚀 ™ …":                        "",
		"move every one of the billing reports to the warehouse": "move-every-one-of-the-billing-reports",
		strings.Repeat("x", 50):                                  strings.Repeat("x", 40),
	} {
		if got := Slug(text); got != want || Slug(got) != got {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTicket(t *testing.T) {
	t.Parallel()
	for prompt, want := range map[string]string{
		"PAY-88 round refunds":                       "PAY-88",
		"see https://example.com/browse/OPS2-7, pls": "OPS2-7",
		"修复PAY-88的问题":                                "PAY-88",
		"rebase PAY-88-round-refunds":                "PAY-88",
		"use UTF-8 and SHA-256 with GPT-5":           "",
		"step-1, then A-1":                           "",
	} {
		if got := Ticket(prompt); got != want {
			t.Errorf("%q gives %q, want %q", prompt, got, want)
		}
	}
}

func TestLanguage(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"fix the login": "en", "OAuth redirect loop": "en", "csv-export": "en", "rename the 提交 button to submit": "en",
		"给 useEffect 和 PaymentService 加 retry": "zh", "TypeError: x is not a function in the app\n怎么回事": "zh",
		"検索を速くして": "ja", "검색 개선": "ko", "ускорь поиск": "ru", "виправ помилку в кошику": "uk",
		"migrar a Postgres": "es", "corrige o erro no cadastro": "pt", "ajoute un export des devis": "fr",
		"Tests für den Warenkorb": "de", "sprawdź kopie zapasowe": "pl", "": "", "12345 🚀": "", "xqzt blorp": "",
	} {
		if got := Language(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestKeywordsMeetAcrossWordForms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		a, b  string
		share bool
	}{
		{"Migration", "please migrate it", true},
		{"Retries", "add a retry", true},
		{"User lookup", "fix getUserById", true},
		{"Búsqueda", "arregla la busqueda", true},
		{"Пагинация", "почини пагинацию", true},
		{"报表导出", "幫我修報表", true},
		{"The weather in Oslo", "fix the login in the app", false},
	} {
		if got := slices.ContainsFunc(Keywords(c.a), func(k string) bool { return slices.Contains(Keywords(c.b), k) }); got != c.share {
			t.Errorf("%q and %q", Keywords(c.a), Keywords(c.b))
		}
	}
}
