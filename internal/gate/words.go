package gate

// These lists mix the languages, because titles do.
const (
	// taskWords say what is done, or that something is wrong, and fit any subject.
	taskWords wordSet = "fix fixes fixing add adding implement implementing implementation update updating create debug debugging " +
		"handle handling investigate investigating investigation resolve resolving troubleshoot troubleshooting diagnose " +
		"explain improve make help bug bugs issue issues problem task code " +
		"修复 修復 添加 新增 实现 排查 解决 处理 问题 問題 功能 报错 修正 追加 実装 対応 調査 機能 수정 추가 구현 해결 문제 기능 " +
		"arreglar corregir añadir agregar corrigir adicionar corriger ajouter beheben hinzufügen исправить исправление добавить"

	// danglers leave a phrase open.
	danglers wordSet = "a an the to of for with from into at by and or but that which is are was be my our your its when if so as " +
		"de del la el los las un una y con para por que o os da do dos das em um uma e com le les des du une et pour avec " +
		"der die den dem ein eine und mit für von zu в на и с для по из"

	// fillers carry no subject either, but may end a title.
	fillers wordSet = "in on up out off it this these not no do does did can how what why where you we i me all some about new " +
		"something too very just also only more than then vs via en au im am auf"

	// askers open a title that holds a whole clause.
	askers wordSet = "why how what whether where when ensure verify show warn prevent detect find por pourquoi comment warum wie почему как"

	// subjects open a sentence, where a title would start with its noun.
	subjects wordSet = "the a an this that these those it there they your both el la los las este esta os as esse essa le les ce cette " +
		"der die das dieser diese es это этот эта"
)

// shortForms pair the start of a word in a title with what people type for it.
var shortForms = [...]struct{ stem, typed string }{
	{"accessib", "a11y"}, {"database", "db dbs"}, {"dependenc", "dep deps"}, {"documentation", "doc docs"}, {"environment", "env"},
	{"internationali", "i18n"}, {"javascript", "js"}, {"kubernetes", "k8s"}, {"locali", "l10n i18n"}, {"postgres", "pg psql"},
	{"performance", "slow slower faster speed laggy"}, {"pull", "pr prs"}, {"typescript", "ts"},
}
