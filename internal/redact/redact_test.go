package redact

import (
	"slices"
	"strings"
	"testing"
)

// Made-up secrets are joined at run time, so that no scanner takes this file for a leak.
var (
	noise   = "q7Zk2Vx9" + "Lm4Tb8Rw" + "1Hn6Jc3Y" + "p5Fd0Gs7" + "Ku2X"
	hex32   = "9f86d081884c7d65" + "9a2feaa0c55ad015"
	jwt     = "ey" + "JhbGciOiJIUzI1NiJ9." + "ey" + "JzdWIiOiIxIn0." + "c2ln-bmF0_dXJl"
	keyOpen = "-----BEGIN RSA " + "PRIVATE KEY-----"
	keyShut = "-----END RSA " + "PRIVATE KEY-----"
	keyBody = "MIIEow" + noise + noise[:22] + "\nAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\nQw=="
)

// In these cases ⟦ and ⟧ enclose exactly what must go.
func secretCases() []string {
	return []string{
		"deploy staging with ⟦gh" + "p_" + noise + "⟧ today",
		"⟦sk-" + "ant-api03-" + noise + "⟧.",
		"用⟦sk-" + "abc123def456⟧调用接口",
		"rotate ⟦AK" + "IAIOSFODNN7EXAMPLE⟧ now",
		"slack says ⟦xo" + "xb-1234-5678-abcdef⟧ is revoked",
		`"log\n⟦gl` + `pat-abcdefghijklmnop⟧"`,
		"i committed ⟦acm" + "_Harbor27Finch904⟧, but not get_userProfileV2",
		"why is ⟦" + jwt + "⟧ rejected",
		"try ⟦" + noise + "⟧ instead",
		"try ⟦" + hex32 + "⟧ instead",
		"aws ⟦wJalrXUtnFEMI/K7MDENG/" + "bPxRfiCYzQ9kTq3LmZ⟧ fails",
		"stored ⟦$2b$" + "12$abcdefghijklmnopqrstuv.abcdefghijk⟧ never matches",
		`curl -H "Authorization: Bearer ⟦abc.def.ghi⟧" localhost`,
		"Authorization: Basic ⟦YWRtaW46" + "c2VjcmV0⟧",
		"send Bearer ⟦mytoken123⟧ along",
		"X-Api-Key: ⟦abcd1234⟧",
		"Cookie: ⟦sid=abc; theme=dark⟧ is dropped",

		"SMTP_PASS=⟦plumOtter9931⟧ isnt picked up",
		"PGPASSWORD=⟦swordfish⟧ psql",
		"export MAILGUN_KEY=⟦abcdef⟧",
		"SECRET_KEY_BASE=⟦abc123def456⟧",
		`{"user":"bob","password":"⟦two words⟧","port":1}`,
		`{\"password\":\"⟦tiger⟧\"}`,
		`password = "⟦say \"hi\"⟧"`,
		`'api_key' => '⟦abcdef⟧',`,
		`dbPassword := "⟦tiger⟧"`,
		`config["secret"] = "⟦tiger⟧"`,
		"db:\n  password: ⟦correct horse battery⟧ # old\n  port: 1",
		"db:\r\n  password: ⟦tiger⟧\r\n",
		"client_secret: ⟦tigerlily⟧",
		"password:\n⟦Tiger99⟧\nwhy",
		"**Password:** ⟦Tiger99⟧",
		"<password>⟦tiger⟧</password>",
		"Server=db;User Id=sa;Password=⟦Tig3r!⟧;Encrypt=true",
		"- name: DB_PASSWORD\n  value: ⟦tigerlily⟧",
		"define('DB_PASSWORD', '⟦tigerlily⟧');",
		`user.setPassword("⟦tigerlily⟧")`,
		"PASSWORD=⟦Pass(word)1⟧",
		"password = ⟦supersecret⟧",
		"echo ⟦tiger⟧ | sudo -S ls",
		"CREATE USER bob IDENTIFIED BY '⟦tiger⟧';",
		"ALTER ROLE bob WITH PASSWORD '⟦tiger⟧';",

		"mysql -u root -p⟦tiger⟧ shop",
		"mysql -u root -p'⟦ti ger⟧' shop",
		"sshpass -p ⟦tiger⟧ ssh -p 2222 box",
		"docker login -u bob -p ⟦Tiger99⟧ registry",
		"redis-cli -a ⟦tiger⟧ ping",
		"tool --password ⟦tiger⟧ run",
		"tool --api-key=⟦tiger⟧ run",
		"tool -p ⟦Tiger#9911⟧ run",
		"curl -u ⟦bob:tiger⟧ localhost",
		"curl -u⟦bob:tiger⟧ localhost",
		"curl --user=⟦bob:tiger⟧ localhost",
		"htpasswd -b .htpasswd bob ⟦tiger⟧ fails",
		"htpasswd -cbB -C 10 users bob '⟦ti ger⟧'",
		"htpasswd -n -b bob ⟦tiger⟧",
		"net user bob ⟦Tiger99⟧ /add",
		"ConvertTo-SecureString '⟦tiger⟧' -AsPlainText",
		"keytool -list -storepass ⟦changeit⟧",
		"openssl pkcs12 -passin pass:⟦tiger⟧ -in a.p12",
		"ENV DB_PASSWORD ⟦tigerlily⟧",
		"requests.get(url, auth=('bob','⟦tiger⟧'))",
		`HTTPBasicAuth(user, "⟦tiger⟧")`,
		`smtp.login("bob", "⟦tiger⟧")`,
		`DriverManager.getConnection(url, "root", "⟦tiger⟧")`,

		"log in as admin with password ⟦Tulip-Gravel-88⟧ and check the queue",
		"my password is ⟦swordfish⟧, log in",
		"the password for the staging box is ⟦Tiger99!⟧",
		"the password is now ⟦Tiger99⟧. Try ⟦Tiger99⟧ twice",
		"set the password to “⟦blue moon⟧”",
		"the passphrase is ⟦purple monkey dishwasher⟧, unlock it",
		"use ⟦Tiger99⟧ as the admin password",
		"change the grafana login to ⟦hunterMoth42⟧ in the compose file",
		"log in as admin with ⟦hunterMoth42⟧",
		"creds are admin / ⟦hunterMoth42⟧",
		"creds are bob / ⟦mangotree⟧, test the login",
		"pw: ⟦mangotree⟧ login broken",
		"try it with ada@example.com / ⟦qw33-maple⟧ on staging",
		"the box takes deployer / ⟦Caboose-913⟧, not sudo",
		"上去看看，root/⟦gpu88card!⟧",
		"VNC password ⟦tram-stop-5⟧, user me",
		"my user is lexdev, password ⟦Brief-6610x⟧",
		"the master key is ⟦plum-ladder-owl-5⟧",
		"the api key is ⟦zq81madeup55kk⟧",
		"the token is ⟦123e4567-e89b-12d3-a456-426614174000⟧",
		"my password's ⟦Wombat77⟧",
		"use password ⟦swordfish⟧ to log in",
		"login with user bob and password ⟦letmein⟧",
		"change the password from ⟦Wombat77⟧ to ⟦Koala888⟧",
		"password is\n⟦Wombat77⟧",
		"password is ⟦Winter.Is.Coming⟧",
		"the secret is ⟦opensesame⟧",
		"the key for the weather service is ⟦a1b2c3d4e5f6a7b8⟧",
		"| password | ⟦Wombat77⟧ |",
		"try ⟦P@ssw0rd⟧ or ⟦Wombat77!⟧.",
		"数据库的密码我改成了 ⟦Wombat77⟧",
		"мой пароль от сервера ⟦kotik2024⟧",
		"machine example.com login bob password ⟦tiger⟧",
		"账号 admin 密码 ⟦admin⟧",
		"ssh in as pi (password ⟦raspberry⟧) and update",
		"my github PAT is ⟦abc123def456ghi⟧",
		"токен бота ⟦abc123xyz789⟧ не работает",
		"password is ⟦Python3⟧",
		"the password for the db is ⟦postgres123⟧ and it fails",
		"password = ⟦mysql123⟧, and ⟦mysql123⟧ fails",
		"redis password ⟦foobared⟧ no longer works",
		"my password is\u00a0⟦Tiger99⟧",
		"password\u00a0is\u00a0⟦Tiger99⟧",
		"密码是\u3000⟦Tiger99⟧",
		"my PIN is ⟦4821⟧",
		"测试账号密码是 ⟦Qingwa#2291⟧，登录进去看看",
		"密码：⟦qingwa⟧，登录",
		"把数据库密码改成⟦abc12345⟧然后重启",
		"密码⟦123456⟧登不上",
		"用 ⟦Qingwa2291⟧ 作为密码",
		"パスワードは⟦Sakura2024⟧です",
		"パスワードを「⟦さくら⟧」に変更",
		"비밀번호는 ⟦Haneul77!⟧입니다",
		"la clave del wifi es ⟦Naranja_5521⟧, ponla en la config del ESP32",
		"mi contraseña es ⟦naranja⟧",
		"a senha do banco é ⟦Laranja55⟧",
		"le mot de passe est ⟦Soleil2024⟧",
		"mot de passe : ⟦soleil⟧",
		"das Datenbankpasswort lautet ⟦Sonne2024⟧",
		"Пароль от базы: ⟦Солнце2024⟧",
		"зайди с паролем ⟦qwerty123⟧",

		"connect to postgres://⟦reporter:m00nCheese7@db.example.test:5432/shop⟧ and list",
		"用 mysql://⟦root:baicai@db.example.test/school⟧连上去",
		"redis://⟦:p@ss/word@cache:6379⟧",
		"mongodb+srv://⟦a:b#c@cluster.example.test⟧",
		"clone https://⟦bob:tiger⟧@git.example.test/a.git",
		"dsn ⟦root:tiger@tcp(db:3306)/shop⟧ fails",
		"sqlplus ⟦scott/Tiger99@orcl⟧",
		"https://files.example.net/q3.xlsx?token=⟦zq81madeup55kk⟧&page=2 download",
		"https://example.net/a?sv=1&sig=⟦abc%2Bdef⟧",
		"https://hooks.slack.com/⟦services/T0/B0/abc⟧ is silent",

		"⟦" + keyOpen + "\n" + keyBody + "\n" + keyShut + "⟧\nconvert this",
		"⟦" + keyOpen + "\nProc-Type: 4,ENCRYPTED\n\n" + keyBody + "⟧\n\nwhy is this invalid",
		`"⟦` + keyOpen + `\n` + noise + `\nQw==⟧" is cut`,
		"the end is ⟦" + keyBody + "\n" + keyShut + "⟧ ok",
	}
}

func privateCases() []string {
	return []string{
		"⟦wren.halloway@example.org⟧ never gets the mail.",
		"发给⟦wren+x@example.co.uk⟧。",
		"mail ⟦josé@example.es⟧.",
		"ssh into ⟦203.0.113.47⟧ and ⟦10.0.0.5:8080⟧.",
		"allow ⟦10.1.0.0/16⟧ and ⟦2001:db8::8a2e:370:7334⟧",
		"device ⟦00:1A:2b:3C:4d:5E⟧ is offline",
		"call ⟦+1 415 555 0132⟧ or ⟦(415) 555-0132⟧ or ⟦415.555.0132⟧",
		"手机号⟦13812345678⟧收不到短信",
		"⟦090-1234-5678⟧に電話, ⟦06 12 34 56 78⟧, ⟦+49 30 901820⟧",
		"card ⟦4111 1111 1111 1111⟧ is declined 3 times",
		"SSN ⟦078-05-1120⟧, CPF ⟦123.456.789-09⟧, DNI ⟦12345678Z⟧",
		"身份证⟦11010519491231002X⟧, ⟦900101-1234567⟧",
		"pay ⟦DE89 3704 0044 0532 0130 00⟧ today",
	}
}

var harmless = []string{
	"build for x86_64 / aarch64 and nrf52 / STM32F407",
	"open /admin/Report_2024 and admin/users",
	"the key is us-east-1", "the credentials are wrong / stale", "pwd: command not found", "credentials are missing / expired",
	"the cache key is user-profile-2 on arm64 / Cortex-M33",
	"", "port it to C#", "GET /api/users is slow", "rename get_user_id", "skeleton-loading-state flickers",
	"password reset flow", "token refresh is broken", "the password is wrong", "password is not hashed", "password is required.",
	"Password: the reset link is dead", "move password hashing to argon2id", "hash the password with sha256", "password to bcrypt",
	"password reset is broken on iPhone15", "password expires in 90 days", "token is AES-256 encrypted", "set the token to 15min",
	"the secret is in config/prod.yml", "fix login for PAY-88", "the token bug is SHOP-4411", "add login with OAuth2", "login with Auth0",
	"password: string", "password = request.form['password']", "token = getToken()", "password: req.body.password",
	"PASSWORD=$DB_PASSWORD", "token: ${{ secrets.TOKEN }}", "api_key=<your key>", "password=****", "PWD=/home/app",
	"max_tokens=4096", "password_min_length=12", "--- PASS: TestParse (0.00s)", "Unexpected token '<'", "primary key is user_id",
	"add a --password flag to the CLI", "mkdir -p build/out2", "ssh -p 2222 box", "docker run -p 8080:80 -u 1000:1000 app",
	"mysql -u root -p shop", "cargo test -p parser2", "pin react to 18.2.0", "Bearer token support",
	"AbstractSingletonProxyFactoryBean", "XMLHttpRequestEventTarget", "convertUtf8ToBase64WithSha256", "TestHTTP2ServerPushRSTStream",
	"src/components/DateRangePicker.tsx", "thumbnailer-7d9f8b6c5-x2k4q", "Qwen2.5-Coder-32B-Instruct-Q4_K_M.gguf",
	"npm_config_user_agent_string", "hf_hub_download_with_retries", "sk-learn-pipeline", "task-runner-2024-migration",
	"revert " + hex32 + "0a1b2c3d", "session 123e4567-e89b-12d3-a456-426614174000", "Donaudampfschifffahrtsgesellschaft",
	"https://example.com/docs/rate-limits?page=2", "https://medium.com/@kim/post", "http://localhost:3000/@vite/client",
	"redis://localhost:6379", "upgrade react@18.2.0 and logo@2x.png", "uses: actions/checkout@v4", "std::vec::Vec",
	"listen on 127.0.0.1:8080 and 0.0.0.0", "version 1.2.3.4", "Chrome 120.0.6099.109", "2026-03-01 06:00:02.118", "01.03.2026 14 rows",
	"ports 8080 8081 8082", "1000000000 rows", "CVE-2024-12345", "parse the PRIVATE KEY header",
	"给登录页面加上手机号验证码登录", "修改密码页面加上 zxcvbn 强度校验", "密码用 bcrypt 加密", "token 过期后无感刷新", "パスワードリセット機能を追加",
	"비밀번호 재설정 기능 추가", "la contraseña es incorrecta", "a senha é obrigatória", "le mot de passe est vide", "das Passwort ist falsch",
	"if password == confirm {", "credentials: 'include'", "V20240115__create_users.sql", "see MyRepo#123 and React@18",
	"add email and password authentication", `fields = ["password", "name"]`, "密码输入框改成 Input2 组件",
	"**Key points:** none", "see [How auth works](#auth)", `import { matchesKey } from "@scope/tui"`, "map[cacheKey][]*entry",
	"сброс пароля не работает", "htpasswd -c users bob asks twice", "htpasswd -b is not found here", "net user bob /delete", "the net user count is off",
	`auth = ("basic", "digest", "ntlm")`, `login(user, password)`, "password is sha256", "password autofill on Chrome120", "ls -ul:x",
	"redis password rotation no longer works", "wifi password prompts twice", "the ssh password changed", "mysql password mismatch",
}

// parseCase returns the text of a case, and the text once redacted.
func parseCase(c string) (text, want string) {
	for {
		before, rest, found := strings.Cut(c, "⟦")
		text, want = text+before, want+before
		if !found {
			return text, want
		}
		var value string
		value, c, _ = strings.Cut(rest, "⟧")
		text, want = text+value, want+Mark
	}
}

func TestSecrets(t *testing.T) {
	t.Parallel()
	for _, c := range secretCases() {
		text, want := parseCase(c)
		if got := Secrets(text); got != want {
			t.Errorf("Secrets(%q)\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestPrivate(t *testing.T) {
	t.Parallel()
	for _, c := range privateCases() {
		text, want := parseCase(c)
		if got := Private(text); got != want {
			t.Errorf("Private(%q)\n got %q\nwant %q", text, got, want)
		}
		if got := Secrets(text); got != text {
			t.Errorf("Secrets(%q) = %q, want it unchanged", text, got)
		}
	}
}

func TestHarmlessTextStays(t *testing.T) {
	t.Parallel()
	for _, text := range harmless {
		if got := Private(text); got != text {
			t.Errorf("Private(%q) = %q", text, got)
		}
	}
}

func TestValues(t *testing.T) {
	t.Parallel()
	text := "password Tiger99, again Tiger99" + strings.Repeat(" and so on", 1e4) + " for kim@example.org"
	if got, want := Values(text), []string{"Tiger99", "kim@example.org"}; !slices.Equal(got, want) {
		t.Errorf("Values = %q, want %q", got, want)
	}
}
