package naming

import "testing"

func TestBranchName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ prefix, slug, ticket, want string }{
		{"", "round-refunds", "PAY-88", "round-refunds"},
		{"kim", "round-refunds", "", "kim/round-refunds"},
		{"kim/", "pay-88-round-refunds", "PAY-88", "kim/pay-88-round-refunds"},
		{"users/kim/{ticket}-{slug}", "pay-88-round-refunds", "PAY-88", "users/kim/PAY-88-round-refunds"},
		{"users/kim/{ticket}-{slug}", "round-refunds-pay-88", "PAY-88", "users/kim/PAY-88-round-refunds"},
		{"users/kim/{ticket}-{slug}", "round-refunds", "", "users/kim/round-refunds"},
		{"{ticket}/{slug}", "round-refunds", "", "round-refunds"},
		{"fix/{slug}-{ticket}", "round-refunds", "", "fix/round-refunds"},
		{"fix-{ticket}/{slug}", "round-refunds", "", "fix/round-refunds"},
		{"fix/{ticket}", "round-refunds", "PAY-88", "fix/PAY-88/round-refunds"},
	} {
		if got := branchName(c.prefix, c.slug, c.ticket); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
