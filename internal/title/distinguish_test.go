package title

import "testing"

// nameAll names sessions in turn, each told apart from those before it.
func nameAll(o Options, prompts ...string) []Sibling {
	var all []Sibling
	for _, prompt := range prompts {
		n, _ := Offline(prompt, o)
		all = append(all, Sibling{Distinguish(n, prompt, all, o), prompt})
	}
	return all
}

func TestDistinguish(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, second string
		want          Name
	}{
		{"fix the login", "speed up the importer", Name{Title: "Speed up importer", Label: "Importer", Slug: "speed-up-importer"}},
		{"fix the login", "fix the login", Name{Title: "Fix login 2", Label: "Fix login 2", Slug: "fix-login-2"}},
		{"fix the login. Only on Android.", "fix the login. Only on Safari.", Name{Title: "Fix login on Safari", Label: "Login Safari", Slug: "fix-login-on-safari"}},
		{"add a dark mode toggle", "remove the dark mode toggle", Name{Title: "Remove dark mode toggle", Label: "Remove toggle", Slug: "remove-dark-mode-toggle"}},
	} {
		if got := nameAll(standard(), c.first, c.second)[1].Name; got != c.want {
			t.Errorf("%q after %q gives %+v, want %+v", c.second, c.first, got, c.want)
		}
	}
}

func TestManySessionsWithOnePromptAllDiffer(t *testing.T) {
	t.Parallel()
	for _, style := range []string{"auto", "en"} {
		o := Options{Width: 28, LabelWidth: 14, Style: style}
		for _, prompt := range []string{"explain the session invalidation", "给订单列表加一个按状态筛选和批量导出的功能"} {
			prompts := make([]string, 12)
			for i := range prompts {
				prompts[i] = prompt
			}
			titles, labels, slugs := map[string]bool{}, map[string]bool{}, map[string]bool{}
			for _, s := range nameAll(o, prompts...) {
				n := s.Name
				if titles[n.Title] || labels[n.Label] || slugs[n.Slug] || Width(n.Title) > o.Width || Width(n.Label) > o.LabelWidth {
					t.Errorf("%+v repeats a name or does not fit", n)
				}
				titles[n.Title], labels[n.Label], slugs[n.Slug] = true, true, true
			}
		}
	}
}

func TestALabelIsToldApartByAWordOfItsTitle(t *testing.T) {
	t.Parallel()
	rival := Sibling{Name{Title: "Verify webhook signature", Label: "Webhook", Slug: "verify-webhook-signature"}, "verify the webhook signature before the timeout"}
	own := Name{Title: "Fix webhook timeout", Label: "Webhook", Slug: "fix-webhook-timeout"}
	if got := Distinguish(own, "fix the webhook timeout", []Sibling{rival}, standard()); got.Label != "Timeout" || got.Title != own.Title {
		t.Errorf("got %+v", got)
	}
}
