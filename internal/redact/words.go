package redact

import "strings"

// This file holds the vocabulary of en, zh, ja, ko, es, pt, fr, de and ru.

// cue is how firmly a word announces a secret.
type cue int

const (
	noCue       cue = iota
	hintCue         // "login", "key": only a value that is tied to it and looks the part
	pinCue          // a hint whose value may be all digits
	tokenCue        // the value is never a plain word, unless it is assigned
	passwordCue     // the value may be any word
)

// nounCue takes a word, or one part of an identifier, in lower case.
func nounCue(noun string) cue {
	switch noun {
	case "password", "passwd", "passphrase", "passcode", "pwd", "pw", "pswd", "psw", "psk", "pasword", "requirepass", "storepass", "keypass",
		"contraseña", "contrasena", "contrasenya", "clave", "senha", "mdp", "passwort", "kennwort",
		"пароль", "паролем", "пароля", "паролю", "şifre", "şifresi", "hasło", "wachtwoord", "mima":
		return passwordCue
	case "token", "secret", "apikey", "accesskey", "secretkey", "appkey", "credential", "credentials", "creds",
		"bearer", "authorization", "passwords", "secreto", "segredo", "credenciales", "credenciais", "jeton",
		"identifiants", "zugangsdaten", "токен", "токеном", "секрет":
		return tokenCue
	case "pin", "otp", "cvv", "cvc", "пин":
		return pinCue
	case "login", "logon", "pat", "key", "pass", "auth", "salt", "pepper", "sessionid", "authenticate",
		"llave", "chave", "clé", "clef", "schlüssel", "ключ", "ключом", "логин":
		return hintCue
	}
	for _, ending := range [...]string{"password", "passwd", "passwort", "kennwort"} { // PGPASSWORD, Datenbankpasswort
		if strings.HasSuffix(noun, ending) {
			return passwordCue
		}
	}
	if strings.HasSuffix(noun, "token") || strings.HasSuffix(noun, "secret") {
		return tokenCue
	}
	return noCue
}

// pairCue takes the cues of two words, or of the last two parts of an identifier.
func pairCue(first, second string) cue {
	switch {
	case second == "key" && keyKinds.has(first):
		return tokenCue
	case second == "pass" && passKinds.has(first), second == "passe" && (strings.EqualFold(first, "de") || first == "palavra"),
		second == "phrase" && passPhrases.has(first), second == "by" && strings.EqualFold(first, "identified"):
		return passwordCue
	case second == "in" && signIn.has(first):
		return hintCue
	case second == "code" && codeKinds.has(first):
		return pinCue
	}
	return nounCue(second)
}

const (
	keyKinds wordList = " api access secret private signing encryption master license licence app auth account client" +
		" service subscription admin deploy session ssh aws openai anthropic stripe "
	passKinds   wordList = " db smtp mail admin root user mysql pg postgres redis ftp ssh wifi proxy auth database my "
	passPhrases wordList = " pass seed recovery secret "
	signIn      wordList = " log logs logged logging sign signed signing "
	codeKinds   wordList = " access verification recovery backup security 2fa otp pin door unlock "
)

// unspacedCues are found anywhere in Chinese, Japanese and Korean text.
var unspacedCues = [...]struct {
	word string
	cue  cue
}{
	{"密码", passwordCue}, {"密碼", passwordCue}, {"口令", passwordCue}, {"パスワード", passwordCue},
	{"パスフレーズ", passwordCue}, {"暗証番号", passwordCue}, {"비밀번호", passwordCue}, {"비번", passwordCue},
	{"패스워드", passwordCue}, {"암호", passwordCue},
	{"密钥", tokenCue}, {"秘钥", tokenCue}, {"密鑰", tokenCue}, {"金鑰", tokenCue}, {"私钥", tokenCue}, {"令牌", tokenCue},
	{"授权码", tokenCue}, {"凭证", tokenCue}, {"トークン", tokenCue}, {"シークレット", tokenCue}, {"秘密鍵", tokenCue},
	{"토큰", tokenCue}, {"시크릿", tokenCue}, {"验证码", pinCue},
	{"账号", hintCue}, {"帐号", hintCue}, {"キー", hintCue}, {"키", hintCue},
}

const (
	// copulas say that the next word is the value.
	copulas wordList = " is s was are c'est = : == := => -> → es era é est ist lautet war это — – - to "
	// links may also stand right before a value.
	links wordList = " be as with from use using try now still just currently and or / | a por para con com como sea avec par en à" +
		" auf zu mit als на такой будет теперь it's its "
	// unspacedLinks end the Chinese, Japanese or Korean text before a value.
	unspacedLinks wordList = " 是 为 為 成 用 了 ： ＝ は を が に 는 은 를 을 가 이 "
	// suppliers come before a cue whose value follows at once: "with password X".
	suppliers wordList = " with use using and "
	// services stand before "password" in "redis password X".
	services wordList = " redis mysql postgres mongo db database smtp ftp ssh vpn wifi root sudo "
	// accounts come before a user's name.
	accounts wordList = " login user username usuario usuário логин 账号 帐号 用户名 "
	// collocations follow "password" in the name of a feature.
	collocations wordList = " login logins auth authentication fields policy policies manager strength recovery validation" +
		" confirmation form forms page screen flow flows prompt protection expiry expiration rotation rules requirements" +
		" resets changes inputs hashes storage length generator visibility toggle support grant sign signup combination" +
		" verification complexity encryption management security checks history hint instead information "
	// fetchModes are what JavaScript assigns to "credentials".
	fetchModes wordList = " include omit same-origin "
	// owners open a phrase that says whose password it is.
	owners wordList = " for of on del de do da du des für vom von от для к "
	// namers follow a value that comes before its cue: "use X as the password".
	namers wordList = " as is como es é comme est als ist как это 作为 作為 当 是 を が 를 을 "
	// articles may stand between a namer and the cue.
	articles wordList = " the my a our its new la el mi minha le mon mot de das mein "

	// ordinary words follow "password is" or "password:" without being one.
	ordinary wordList = " a an the this that it its my your our not no never always now still also too very so just only in on at to for of" +
		" from with by if when what which and or but be being been same different new old wrong right correct incorrect" +
		" valid invalid empty blank null nil none undefined true false yes on off ok okay fine good bad weak strong short long" +
		" set unset reset sent shown hidden broken gone lost known unknown kept read written stolen forgotten given taken" +
		" optional mandatory necessary plain plaintext cleartext clear text secure insecure safe unsafe public private" +
		" random default below above here there somewhere elsewhere case slow fast stale present absent unique simple" +
		" string str int bool boolean number varchar char bytes any object secretstr field input value hash bcrypt scrypt" +
		" add fix make check show hide change update remove use please should must can cannot does doesn't isn't min max" +
		" minimum maximum error vault env keychain database db server api backend log logs user users login" +
		" incorrecta correcta inválida válida vacía obligatoria débil muy demasiado la el un una que" +
		" incorreta correta errada vazia obrigatória fraca muito o uma não" +
		" vide faux invalide obligatoire requis faible trop le pas" +
		" falsch leer ungültig abgelaufen erforderlich korrekt richtig zu nicht das ein" +
		" не неверный пустой обязательное "

	// conjunctions end the clause that a value closes.
	conjunctions wordList = " and then but so for on if btw please y e et und и "

	// technical words carry a digit or take a version, and are no passwords.
	technical wordList = " v x s h sha md aes rsa ed es hs rs ps p secp pbkdf pkcs argon argon2id argon2i oauth auth base utf utf8mb" +
		" http ipv tls ssl wpa fido u2f saml ec k8s i18n l10n a11y e2e b2b b2c log4j neo4j int uint float varchar char" +
		" gpt esp stm arm amd rfc iso cve error err line step phase page gpio "
	// products take a version too, and people make passwords of them.
	products wordList = " iphone ipad ios android chrome safari firefox win windows ubuntu node python php java vue react angular next" +
		" mysql postgres pg sqlite boto psycopg office "
	units wordList = " s ms m h d k kb mb gb px x fa th st nd rd sec secs seconds min mins minutes hours days chars characters" +
		" bit bits bytes digit digits password "

	fileTypes wordList = " go py js ts tsx jsx mjs rs rb java kt swift c h cpp cs php vue svelte html css json yml yaml toml ini" +
		" conf cfg xml env md txt log sql sh pem key pub crt p12 jks png csv "
)
