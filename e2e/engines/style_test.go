package engines_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"earmark/e2e/model"
	"earmark/e2e/rig"
)

func TestOneCallGivesTitleAndSlugInEveryStyle(t *testing.T) {
	t.Parallel()
	w := newWorld(t, rig.Claude)
	w.InstallEarmark()
	w.Model.Script(model.Naming, func(r model.Request) model.Reply {
		if strings.Contains(r.Body, "title in English") {
			return model.Reply{Text: "Phone OTP login\nphone-otp-login"}
		}
		return model.Reply{Text: "手机验证码登录\nphone-otp-login"}
	})
	styles := map[string]string{"auto": "手机验证码登录", "zh": "手机验证码登录", "en": "phone-otp-login"}
	for style, want := range styles {
		out := w.Run("earmark", "name", "--json", "--engine", "claude", "--style", style, "给登录页面加上手机号验证码登录")
		if got := gjson.Parse(out); got.Get("title").Str != want || got.Get("slug").Str != "phone-otp-login" || got.Get("source").Str != "claude" {
			t.Errorf("%s gave %s", style, out)
		}
	}
	if calls := len(completions(w.Model)); calls != len(styles) {
		t.Errorf("%d calls for %d names", calls, len(styles))
	}
}
