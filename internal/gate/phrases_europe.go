package gate

var spanish = language{
	tag: "es",
	phrases: [kinds]phrases{
		refusals: "^lo siento|^lo lamento|^lamento|^perdón|^perdona,|^disculpa|^disculpe|^mis disculpas|^lamentablemente|^desafortunadamente|" +
			"^no puedo|no puedo|no tengo acceso|no soy capaz|no me es posible|^no es posible|como modelo de lenguaje|como ia|como una ia",
		answers: "^sí|^con gusto|^con mucho gusto|^listo,|^claro|^por supuesto|^desde luego|^entendido|^de acuerdo|^vale,|^perfecto|^hola,|^hola!|^aquí tienes|^aquí está|" +
			"^voy a|^vamos a|^puedes|^debes|^necesitas|^tienes que|^he añadido|^he agregado|^he corregido|^te recomiendo|^parece que|" +
			"^para solucionar|^para agregar|^para añadir|^para arreglar|el problema es|se debe a",
		questions:    "^podrías|^podría|^quieres|^necesito más|puedo ayudarte|más detalles|más información|más contexto|por favor proporciona|te refieres",
		reasoning:    "^el usuario quiere|^el usuario pide|^el usuario está|^el usuario necesita|^déjame|^veamos|^primero,|^debo",
		echoes:       "generar un título|^este título",
		failures:     "no autorizado|se produjo un error|ha ocurrido un error|ocurrió un error|clave de api inválida|clave api no válida|límite excedido|inténtalo de nuevo|error de autenticación",
		statuses:     "pensando|cargando|procesando|trabajando|esperando|generando|listo|completado",
		requests:     "^por favor|^necesito|^quiero|^ayúdame",
		pronouns:     "usted|tú|puedo|puedes|necesitas",
		finiteVerbs:  "es|son|está|están|tiene|hay|puede|porque",
		leadIns:      "^claro|^por supuesto|^vale|^entendido|aquí tienes|aquí está|^el título es|sería",
		titleLabels:  "título|titulo|nombre",
		qualifiers:   "el|un|de|la|sesión|tarea|sugerido",
		placeholders: "nueva|nuevo|sin|de|sesión|conversación|tarea|ayuda|consulta|saludo|hola|continuar|continúa|continuación|gracias|programación|inicial",
	},
	common: "el los las del una y con para por en al de la arreglar corregir añadir agregar crear eliminar mejorar actualizar cambiar " +
		"campo formulario usuario usuarios página botón búsqueda inicio nuevo nueva lento oscuro modo prueba pruebas límite",
	letters: "ñáíóú¿",
}

var portuguese = language{
	tag: "pt",
	phrases: [kinds]phrases{
		refusals: "^desculpe|^desculpa|^sinto muito|^peço desculpas|^infelizmente|^não posso|^não consigo|não posso|não tenho acesso|" +
			"não sou capaz|^não é possível|como modelo de linguagem|como uma ia",
		answers: "^sim,|^não,|^com certeza|^certo,|^entendi|^olá,|^olá!|^aqui está|^aqui estão|^segue|^vou|^você pode|^você precisa|^você deve|" +
			"^para resolver|^para corrigir|^para adicionar|^para criar|^adicionei|^corrigi|o problema é|acontece porque",
		questions:    "^você poderia|^poderia|^você quer|^pode me|posso ajudar|mais detalhes|mais informações|mais contexto|por favor forneça",
		reasoning:    "^o usuário quer|^o usuário pede|^o usuário está|^o usuário pediu|^o utilizador quer|^deixe-me|^deixa eu|^primeiro,",
		echoes:       "gerar um título|^esse título",
		failures:     "não autorizado|ocorreu um erro|chave de api inválida|limite excedido|tente novamente|erro de autenticação|falha na autenticação",
		statuses:     "carregando|processando|trabalhando|aguardando|gerando|pronto|concluído",
		requests:     "^preciso|^quero|^me ajuda",
		pronouns:     "você|vocês|posso",
		finiteVerbs:  "é|são|estão|tem|pode|foi",
		leadIns:      "^com certeza|^certo|aqui estão|aqui vai|^o título é|seria",
		titleLabels:  "nome",
		qualifiers:   "o|um|da|sessão|tarefa",
		placeholders: "nova|novo|sem|sessão|conversa|tarefa|ajuda|saudação|olá|oi|continuação|obrigado|programação",
	},
	common: "da dos das uma em com para por na ao de corrigir adicionar criar remover melhorar atualizar alterar campo formulário " +
		"usuário cadastro página botão busca novo nova lento escuro modo teste testes erro tela",
	letters: "ãõçáíóúâêô",
}

var french = language{
	tag: "fr",
	phrases: [kinds]phrases{
		refusals: "^désolé|^désolée|^desole|suis désolé|suis désolée|^pardon,|^je mexcuse|^toutes mes excuses|^malheureusement|^je ne|je ne peux|" +
			"je nai pas|pas en mesure|en tant quia|en tant que modèle|en tant quassistant|^impossible de générer|^impossible de répondre",
		answers: "^oui|^non,|^bien sûr|^daccord|^certainement|^entendu|^bonjour,|^bonjour !|^voici|^voilà|^je vais|^je peux|^jai|^je suis|^je vous|" +
			"^vous pouvez|^vous devez|^tu peux|^il faut|^il suffit|^il semble|^cest|^pour corriger|^pour résoudre|^pour ajouter|le problème est|le problème vient",
		questions:    "^pouvez-vous|^pourriez-vous|^peux-tu|^voulez-vous|^souhaitez-vous|^veuillez|puis-je|plus de détails|plus dinformations|plus de contexte|nhésitez pas",
		reasoning:    "^lutilisateur veut|^lutilisateur demande|^lutilisateur souhaite|^laissez-moi|^voyons|^dabord,|^je dois|^réfléchissons",
		echoes:       "générer un titre|^ce titre",
		failures:     "non autorisé|une erreur sest produite|une erreur est survenue|clé api invalide|limite dépassée|réessayer plus tard|erreur dauthentification|échec de lauthentification",
		statuses:     "réflexion|chargement|traitement|en cours|en attente|prêt|terminé",
		requests:     "^est-ce que|^je veux|^je voudrais|^jaimerais|^merci de",
		pronouns:     "je|jai|votre|vos",
		finiteVerbs:  "est|sont|ont|peut|doit|nest|parce",
		leadIns:      "^bien sûr|^daccord|^certainement|voici|voilà|^le titre est|serait|je propose",
		titleLabels:  "titre|nom",
		qualifiers:   "le|du|tâche|proposé|suggéré",
		placeholders: "nouvelle|nouveau|sans|tâche|aide|demande|salutation|salutations|bonjour|salut|continuer|suite|merci|programmation",
	},
	common: "le les des du une et pour avec dans sur au aux en de la corriger ajouter créer supprimer améliorer ajout correction " +
		"champ formulaire utilisateur bouton recherche connexion nouveau nouvelle lent sombre erreur",
	letters: "éèêàçùîôœ",
}

var german = language{
	tag: "de",
	phrases: [kinds]phrases{
		refusals: "tut mir leid|^entschuldigung|^entschuldige|^leider|^bedauerlicherweise|^ich kann|kann ich nicht|kann ich leider|" +
			"ich habe keinen|nicht in der lage|als ki|als sprachmodell",
		answers: "^ja,|^nein|^natürlich|^gerne|^gern,|^klar,|^klar!|^sicher,|^sicher!|^selbstverständlich|^verstanden|^alles klar|^hallo,|^hallo!|" +
			"^hier ist|^hier sind|^ich|^du kannst|^du musst|^du solltest|^sie können|^sie müssen|^um das|^um die|^um den|^das liegt|^es scheint|" +
			"das problem ist|liegt daran",
		questions:    "^könntest du|^könnten sie|^können sie|^möchtest du|^möchten sie|^soll ich|wie kann ich|mehr details|mehr informationen|mehr kontext|meinst du|meinen sie",
		reasoning:    "^der nutzer möchte|^der nutzer will|^der nutzer fragt|^der benutzer möchte|^der benutzer will|^der benutzer fragt|^lass mich|^mal sehen|^zuerst,",
		echoes:       "titel generieren|^dieser titel",
		failures:     "nicht autorisiert|fehler ist aufgetreten|fehler aufgetreten|ungültiger api-schlüssel|limit überschritten|später erneut|authentifizierung fehlgeschlagen|anfrage fehlgeschlagen",
		statuses:     "denke nach|lädt|wird geladen|verarbeitung|arbeitet|wartet|bitte warten|bereit|fertig|abgeschlossen",
		requests:     "^kannst du|^bitte",
		pronouns:     "ich|ihnen|dich|deine|deinen",
		finiteVerbs:  "ist|sind|hat|haben|wird|werden|wurde|kann|muss|weil",
		leadIns:      "^natürlich|^gerne|^gern|^klar|^sicher|^alles klar|hier ist|hier sind|^der titel lautet|wäre",
		titleLabels:  "titel",
		qualifiers:   "der|ein|sitzung|aufgabe|vorgeschlagener",
		placeholders: "neue|neuer|ohne|unbenannt|unbenannte|sitzung|unterhaltung|aufgabe|hilfe|anfrage|begrüßung|hallo|weiter|weitermachen|fortsetzen|fortsetzung|danke",
	},
	common: "der das dem ein eine und für von zum zur im auf bei beim nicht beheben hinzufügen erstellen entfernen verbessern " +
		"aktualisieren einbauen feld formular benutzer seite suche anmeldung neue neuer langsam langsamer fehler",
	letters: "äöüß",
}

var russian = language{
	tag: "ru",
	phrases: [kinds]phrases{
		refusals: "^извините|^извини|^простите|^прости|^прошу прощения|^к сожалению|^мне жаль|^увы|^не могу|я не могу|у меня нет|не в состоянии|как ии|" +
			"как языковая модель|недостаточно информации",
		answers: "^да,|^нет,|^конечно|^хорошо,|^понял|^понятно|^разумеется|^привет,|^привет!|^здравствуйте|^вот|^сейчас|^готово,|^добавил|^исправил|^сделал|^давайте|^давай|^вы можете|^вам нужно|" +
			"^тебе нужно|^чтобы|^для этого|^похоже|проблема в том|потому что|следующим образом",
		questions:    "^не могли бы|^можете|^пришлите|^покажите|^укажите|^уточните|^уточни|^хотите|^что именно|чем могу|чем я могу|больше информации|больше деталей|предоставьте",
		reasoning:    "^пользователь хочет|^пользователь просит|^пользователь спрашивает|^мне нужно|^итак|^хм|^сначала,|^подумаем",
		echoes:       "сгенерировать заголовок|^этот заголовок|^это название",
		failures:     "не авторизован|произошла ошибка|неверный api-ключ|неверный ключ api|превышен лимит|попробуйте позже|повторите попытку|сервис недоступен|ошибка сервера",
		statuses:     "думаю|загрузка|обработка|выполняется|ожидание|подождите|готово|готов|завершено",
		requests:     "^пожалуйста|^помоги|^можешь",
		pronouns:     "я|вы|вам|вас|ваш|ты|тебе",
		finiteVerbs:  "это|является|будет|был|была|нужно|можно|может",
		leadIns:      "^конечно|^хорошо|^разумеется|вот|предлагаю",
		titleLabels:  "заголовок|название",
		slugLabels:   "слаг",
		qualifiers:   "сессии|задачи|чата|краткое|краткий",
		placeholders: "новая|новый|без|названия|сессия|сеанс|чат|диалог|разговор|задача|помощь|запрос|вопрос|приветствие|привет|продолжить|продолжай|продолжение|работы|спасибо",
	},
}

// others holds the plainest refusals of more languages: it, nl, pl, cs, tr, sv, id, vi, uk, ar, he, hi and th.
var others = language{
	phrases: [kinds]phrases{
		refusals: "^mi dispiace|^spiacente|^non posso|^purtroppo|het spijt me|^helaas|^ik kan|^przepraszam|^przykro mi|^niestety|nie mogę|" +
			"^omlouvám se|^bohužel|^nemohu|^üzgünüm|^maalesef|özür dilerim|^tyvärr|jag kan inte|^maaf|^mohon maaf|saya tidak|^xin lỗi|" +
			"tôi không thể|^вибачте|^на жаль|не можу|^عذرًا|^عذراً|^عذرا|^آسف|لا أستطيع|لا يمكنني|^מצטער|^क्षमा करें|मुझे खेद|^माफ़ कीजिए|^ขออภัย",
		answers:      "^ecco|^natuurlijk|^oczywiście|^oto|^elbette|^tabii",
		leadIns:      "^ecco|^certo|^natuurlijk|^oczywiście|^jasne|oto",
		titleLabels:  "titolo|tytuł|başlık|judul|назва",
		placeholders: "nuova|sessione|senza|nowa|sesja|bez|tytułu|nieuwe|sessie",
	},
}
