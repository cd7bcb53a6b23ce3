package redact

import "strings"

// tokenPrefix is how one issuer's tokens start.
type tokenPrefix struct {
	prefix string
	body   int  // the fewest bytes after the prefix
	shared bool // identifiers start so too (npm_config_cache), so the body must not be plain words
}

var tokenPrefixes = [...]tokenPrefix{
	{"sk-ant-", 6, false}, {"sk-proj-", 6, false}, {"sk-or-", 8, false}, {"sk-", 8, true}, {"sk-", 24, false},
	{"sk_live_", 6, false}, {"sk_test_", 6, false}, {"rk_live_", 6, false}, {"rk_test_", 6, false},
	{"pk_live_", 6, false}, {"pk_test_", 6, false}, {"sk_", 16, true}, {"pk-", 16, true}, {"whsec_", 8, false},
	{"ghp_", 6, false}, {"gho_", 8, false}, {"ghu_", 8, false}, {"ghs_", 8, false}, {"ghr_", 8, false},
	{"github_pat_", 8, false}, {"glpat-", 8, false}, {"glrt-", 8, false}, {"gldt-", 8, false},
	{"glptt-", 8, false}, {"glsa_", 16, false}, {"glc_", 16, true}, {"gsk_", 12, true},
	{"xoxb-", 6, false}, {"xoxp-", 6, false}, {"xoxa-", 6, false}, {"xoxr-", 6, false}, {"xoxs-", 6, false},
	{"xoxc-", 6, false}, {"xoxd-", 6, false}, {"xoxe", 12, false}, {"xapp-", 12, true}, {"xai-", 16, true},
	{"xkeysib-", 12, false}, {"AKIA", 12, false}, {"ASIA", 16, true}, {"ABIA", 16, true}, {"AKID", 16, false},
	{"LTAI", 12, false}, {"AIza", 16, false}, {"ya29.", 12, false}, {"GOCSPX-", 12, false},
	{"AGE-SECRET-KEY-", 8, false}, {"ATATT", 16, false}, {"eyJ", 12, false}, {"SG.", 20, true},
	{"hf_", 16, true}, {"hvs.", 16, true}, {"npm_", 16, true}, {"pypi-", 16, true}, {"rubygems_", 16, true},
	{"dckr_pat_", 8, false}, {"dop_v1_", 8, false}, {"doo_v1_", 8, false}, {"dp.pt.", 16, false},
	{"dapi", 24, true}, {"shpat_", 8, false}, {"shpss_", 8, false}, {"shpca_", 8, false},
	{"sq0atp-", 8, false}, {"sq0csp-", 8, false}, {"sbp_", 16, true}, {"sb_secret_", 8, true},
	{"sntrys_", 8, false}, {"sntryu_", 8, false}, {"lin_api_", 12, true}, {"ntn_", 16, true},
	{"nvapi-", 16, true}, {"pplx-", 16, true}, {"r8_", 16, true}, {"tskey-", 12, false}, {"tvly-", 12, true},
	{"figd_", 12, false}, {"PMAK-", 12, false}, {"NRAK-", 12, false}, {"pscale_", 16, true}, {"tok_", 12, true},
}

func isToken(c byte) bool { return isAlnum(c) || c == '_' || c == '-' || c == '+' || c == '/' }

// tokens finds the secrets that give themselves away, by an issuer's prefix or by being random.
func (s *scan) tokens() {
	for start, end := range runs(s.text, isName) {
		if end-start >= 10 {
			s.prefixedToken(start, end)
		}
	}
	for start, end := range runs(s.text, isToken) {
		if end-start >= 16 {
			s.randomToken(start, end)
		}
	}
	for _, scheme := range [...]string{"$2a$", "$2b$", "$2y$", "$argon2", "$apr1$", "$6$"} {
		done := 0
		for at := range occurrences(s.text, scheme) {
			if at >= done {
				done = skip(s.text, at, func(c byte) bool { return isToken(c) || oneOf(c, "$.=,") })
				if done-at >= 30 { // a password hash, not a mention of its scheme
					s.add(at, done)
				}
			}
		}
	}
}

func (s *scan) prefixedToken(start, end int) {
	name := strings.TrimRight(s.text[start:end], ".")
	for at := range runs(name, isAlnum) {
		if at == 0 && byteAt(s.text, start-1) == '\\' && !issued(name) {
			at++ // the n of an escaped line end
		}
		if issued(name[at:min(len(name), at+64)]) {
			s.add(start+at, start+len(name))
			return
		}
	}
}

func issued(name string) bool {
	for i := range tokenPrefixes {
		t := &tokenPrefixes[i]
		if len(name) < len(t.prefix)+t.body || name[0] != t.prefix[0] || !strings.HasPrefix(name, t.prefix) {
			continue
		}
		if !t.shared || !plainWords(name[len(t.prefix):]) {
			return true
		}
	}
	return issuedByAnother(name)
}

// issuedByAnother knows the shape that most issuers share: a short prefix, an
// underscore, and one run of both cases with digits in several places.
func issuedByAnother(name string) bool {
	prefix, body, _ := strings.Cut(name, "_")
	if len(prefix) < 2 || len(prefix) > 4 || !all(prefix, isLower) || len(body) < 12 || !all(body, isAlnum) {
		return false
	}
	numbers := 0
	for range runs(body, isDigit) {
		numbers++
	}
	return numbers >= 2 && count(body, isUpper) > 0 && count(body, isLower) > 0
}

// plainWords is true of the rest of an identifier, such as learn-pipeline-v2.
func plainWords(body string) bool {
	for start, end := range runs(body, isAlnum) {
		part := body[start:end]
		if len(part) >= 20 || len(part) >= 8 && oddShare(part) >= 50 {
			return false
		}
	}
	return count(body, isDigit) < 3
}

func (s *scan) randomToken(start, end int) {
	run := s.text[start:end]
	if len(run) >= 24 && mixed(run) && count(run, isAlnum)*5 >= len(run)*4 && oddShare(run) >= enoughOdd(run)+6 {
		s.add(start, padded(s.text, end))
		return
	}
	for from, to := range runs(run, isAlnum) {
		if part := run[from:to]; random(part) && !s.isDigest(start+from, part) {
			s.add(start+from, padded(s.text, start+to))
		}
	}
}

// padded takes in the padding of base64.
func padded(text string, end int) int {
	return skip(text, end, func(c byte) bool { return c == '=' })
}

func mixed(run string) bool {
	return count(run, isUpper) >= 3 && count(run, isLower) >= 3
}

// random judges one unbroken run of letters and digits.
func random(part string) bool {
	switch hex := strings.TrimPrefix(part, "0x"); {
	case len(part) < 16 || all(part, isDigit):
		return false
	case all(hex, isHex):
		return len(hex) >= 32 && count(hex, isDigit) > 0
	case len(part) < 20:
		return count(part, isDigit) >= 2 && oddShare(part) >= 55
	default:
		return oddShare(part) >= enoughOdd(part)
	}
}

// enoughOdd is the odd share from which a run counts as random. It is lower where the rest of its
// shape is rare in an identifier.
func enoughOdd(run string) int {
	upper, lower, digits := count(run, isUpper), count(run, isLower), count(run, isDigit)
	switch {
	case len(run) >= 28 && digits >= 2 && (upper == 0 || lower == 0):
		return 25
	case len(run) >= 28 && digits > 0 && 2*upper >= lower && 2*lower >= upper:
		return 36
	case digits == 0:
		return 48
	}
	return 42
}

// digestWords introduce a hash that is no secret.
const digestWords wordList = " commit commits revert pick checkout rebase onto bisect show reset hard sha sha1 sha256 md5" +
	" hash checksum digest rev revision head since blob tree "

func (s *scan) isDigest(at int, part string) bool {
	return all(part, isHex) && digestWords.has(wordBefore(s.text, at))
}

// clusters are the pairs of consonants that are common in words and identifiers.
const clusters = "bb bj bl br bs cc ch ck cl cr cs ct db dd dg dl dr ds ff fl fr ft gg gh gl gn gr gs ht ks ld lf ll ls lt " +
	"mb ml mm mp ms nc nd nf ng nk nl nn ns nt nv ph pl pp pr ps pt rb rc rd rf rg rk rl rm rn rp rr rs rt rv " +
	"sc sh sk sl sm sp sq ss st sw tc th tl tm tp tr ts tt tw wh wn wr ws xc xp xt zh"

// oddShare is the percentage of neighbouring characters that words seldom put side by side:
// about 70 for random text, under 35 for identifiers. Unlike entropy, it works on short text.
func oddShare(run string) int {
	pairs, odd := 0, 0
	for i := 1; i < len(run); i++ {
		a, b := run[i-1], run[i]
		if !isAlnum(a) || !isAlnum(b) {
			continue
		}
		pairs++
		if oddPair(a, b) {
			odd++
		}
	}
	return 100 * odd / max(pairs, 1)
}

func oddPair(a, b byte) bool {
	if isDigit(a) || isDigit(b) {
		return isDigit(a) != isDigit(b)
	}
	if isLower(a) && isUpper(b) {
		return true
	}
	a, b = a|0x20, b|0x20
	return !oneOf(a, "aeiouy") && !oneOf(b, "aeiouy") && !strings.Contains(clusters, string([]byte{a, b}))
}
