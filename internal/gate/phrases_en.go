package gate

var english = language{
	tag: "en",
	phrases: [kinds]phrases{
		refusals: "^sorry$|^sorry,|^sorry!|^sorry.|^sorry -|^sorry —|^sorry –|^oops|^whoops|^sorry i|^sorry but|^sorry about|^sorry for|^sorry no|^sorry cant|" +
			"^sorry cannot|^so sorry|im sorry|i m sorry|i am sorry|i apologize|i apologise|^apologies|^my apologies|^unfortunately|" +
			"^regrettably|^im afraid|^i cant|^i can t|^i cannot|^i can not|^i wont|^i dont|^i do not|^i couldnt|^i could not|" +
			"i cant|i cannot|im unable|i am unable|im not able|i am not able|i must decline|i dont have|i do not have|" +
			"^as an ai|as an ai|as a language model|as a large language|cant help with|cannot help with|cant assist|cannot assist|" +
			"^cannot help|^cant help|unable to help|unable to assist|cannot comply|unable to comply|cannot fulfill|cant do that|" +
			"cannot browse|cant browse|unable to browse|no internet access|cannot access the link|cannot access the url|" +
			"cannot access url|cannot access external|unable to access the|unable to access url|unable to access external|" +
			"unable to generate|cannot generate|unable to provide|cannot provide|unable to determine|cannot determine|cannot name|unable to name|^no title|" +
			"unable to process|not enough context|not enough information|insufficient context|insufficient information|" +
			"no task provided|no task given|no task specified|no context provided|against my guidelines|content policy|" +
			"^request denied|^request refused|^request declined|^refused$|^refusal$",
		answers: "^yes,|^yes.|^yes!|^yes -|^yes they|^yes it|^no,|^no.|^no they|^no it|^sure|^certainly|^of course|^absolutely|" +
			"^ok,|^ok!|^okay,|^okay!|^alright|^got it|^understood|^great,|^great!|^great question|^good question|^happy to|" +
			"^glad to|^no problem|^done,|^done!|^done.|^hello,|^hello!|^hi,|^hi!|^hi there|^hey,|^hey!|^thanks,|^thanks for|" +
			"^thank you for|^here is|^heres|^here are|^here you|^below is|^ill|^i ll|^i will|^ive|^i have|^i can|^i would|^id be|" +
			"^id recommend|^id suggest|^id start|^im going|^im here|^im happy|^im ready|^im not|^im a|^i am|^most likely|^probably|^likely,|^because|^could be|^might be|^try running|^try using|^try adding|^try setting|^good catch|^good idea|^good point|^well need|^all set|^i built|successfully$|^short answer|^in short|^generally|^basically|^just add|^just use|^simply|^looking into|^looking at|^taking a look|^on it|^will do|^no need|^not really|^i see|^i think|^i found|^i added|^i fixed|^i made|^i updated|" +
			"^i recommend|^i suggest|^i understand|^i noticed|^we can|^we will|^we should|^you can|^you should|^you need|" +
			"^you could|^you have|^you are|^youre|^youll|^you may|^you must|^you might|^you want|^to fix|^to add|^to implement|" +
			"^to create|^to solve|^to resolve|^to make|^to do this|^to get|^to use|^to set|^to build|^to write|^to migrate|" +
			"^in order to|^it looks like|^it seems|^it appears|^it sounds|^it depends|^looks like|^sounds like|^this is|^that is|" +
			"^thats|^there is|^there are|^theres|^based on|^according to|^the answer|^step 1:|^first,|^note:|^answer:|^solution:|" +
			"the issue is|the problem is|the reason is|is caused by|happens because|is because|has been added|has been fixed|" +
			"has been updated|has been implemented|have been added|follow these steps|as follows|you need to|you should|" +
			"^npm install|^pip install|a complete guide|a comprehensive guide|a practical guide|ultimate guide|a hint on|tips and tricks",
		questions: "^could you|^would you|^do you|^did you|^are you|^shall i|^should i|^what would you|^what do you|^how can i help|" +
			"can i help|may i help|can i assist|would you like|do you want|do you mean|like me to|want me to|please provide|" +
			"please share|please clarify|please specify|please tell|please paste|please describe|you provide|you clarify|" +
			"let me know|^tell me more|more details|more context|more information|need clarification|clarification needed|feel free",
		reasoning: "^let me|^let us|^lets|^hmm|^wait,|" +
			"^well,|^so,|^so the|^okay so|^ok so|^okay the|^now,|^now i|^first i|^i need|^i should|^we need|^we have|^we must|" +
			"^user wants|^user is asking|^user asks|^user asked|^user needs|the user wants|the user is asking|the user asks|" +
			"the user asked|the user needs|the user said|the user has|the user would|^the task is|^the request is|^thinking:|" +
			"^thought:|^reasoning:|^analysis:|^thinking process|^thought process|^thinking about|^maybe|^perhaps|^analyzing the request|" +
			"^analyze the request",
		echoes: "you name coding|name coding tasks|never do or answer|reply with two|two lines|specific title|kebab case slug|" +
			"kebab-case slug|english kebab|english slug|2-4 words|2 4 words|at most 28|generate a title|generate title|" +
			"generating title|generating a title|generating session title|title generation|title for this|title for the task|" +
			"name this session|name this task|concise title|short title|descriptive title|title here|slug here|title goes here|" +
			"^this title|^this slug|^the title is|^the title captures|^the slug|^assistant:|^user:|^system:|^explanation:|hope this helps",
		failures: "unauthorized|unauthorised|forbidden|bad request|bad gateway|gateway timeout|service unavailable|internal server error|" +
			"too many requests|payment required|not found|invalid api key|incorrect api key|missing api key|no api key|invalid x-api-key|" +
			"api key not|api key is|invalid token|invalid request|invalid model|invalid credentials|invalid authentication|" +
			"authentication failed|authentication required|authentication error|authentication_error|invalid_api_key|" +
			"invalid_request_error|rate_limit_error|rate_limit_exceeded|insufficient_quota|overloaded_error|model_not_found|api error|" +
			"not logged in|not signed in|not authenticated|login required|please log in|please login|please sign in|please run|" +
			"token expired|token has expired|session expired|rate limit exceeded|rate limit reached|rate limited|limit reached|" +
			"limit exceeded|hit your|quota exceeded|exceeded your|insufficient quota|insufficient credits|insufficient balance|" +
			"out of credits|credit balance|overloaded|at capacity|timed out|request timeout|deadline exceeded|connection refused|" +
			"connection reset|connection error|network error|fetch failed|failed to fetch|failed to connect|unable to connect|" +
			"could not connect|request failed|request aborted|stream disconnected|stream error|econnrefused|econnreset|enotfound|" +
			"etimedout|enoent|permission denied|access denied|no such file|does not exist|unknown model|unknown option|" +
			"unknown error|unexpected error|unexpected status|unexpected argument|error occurred|execution error|went wrong|try again|" +
			"is too long|context length exceeded|not supported|not available|temporarily unavailable|most recent call last|" +
			"segmentation fault|no response|empty response|no endpoints|returned error|returned an error|balance is too low|upstream error|connect error",
		statuses: "thinking|working|loading|processing|running|waiting|generating|starting|initializing|connecting|reconnecting|" +
			"compacting|retrying|responding|streaming|executing|analyzing|idle|ready|busy|done|finished|complete|completed|" +
			"success|successful|cancelled|canceled|interrupted|stopped|paused|pending|blocked|in progress|please wait|one moment|" +
			"working on it|all done|action required|needs input|needs attention|needs approval|awaiting input|awaiting approval|for input|" +
			"for approval|for response|for user|for user input|input required|for permission|your input|permission required|approval required|esc to interrupt|" +
			"running command|running tool|reading files|task complete|task completed|compacting conversation|generating response|" +
			"processing request|processing your request|session started",
		requests:    "^can you|^can u|^please|^pls|^i want|^id like|^i would like|^help me|^hey can|^hi can",
		pronouns:    "you|youre|youll|youve|youd|your|yours",
		finiteVerbs: "is|are|was|were|has|have|will|would|should|does|doesnt|dont|isnt|arent|do not|can|cannot|must|means|because|it|they|you",
		leadIns: "^sure|^certainly|^of course|^absolutely|^okay|^ok|^alright|^got it|sure thing|here is|heres|here are|here you go|" +
			"here it is|how about|i suggest|id suggest|i would suggest|id call|i would call|^the title is|^a good|^a suitable|^based on|" +
			"would be|could be|happy to help",
		titleLabels: "title|name",
		slugLabels:  "slug|branch|branch name",
		qualifiers: "the|a|your|my|for|this|session|task|chat|conversation|thread|tab|suggested|proposed|final|draft|short|concise|" +
			"specific|generated|english|chinese|kebab|case|git|new|two lines|they are",
		placeholders: "new|untitled|unnamed|unknown|default|empty|blank|none|null|nil|undefined|n/a|n a|na|tbd|todo|placeholder|no|a|the|my|" +
			"your|this|with|and|for|of|session|chat|conversation|thread|task|tasks|coding|programming|code|general|generic|misc|" +
			"miscellaneous|help|assistance|assistant|ai|request|question|inquiry|query|discussion|user|prompt|message|input|response|" +
			"greeting|greetings|hello|hi|hey|thanks|thank you|quick|simple|casual|friendly|initial|brief|check-in|check in|" +
			"introduction|exchange|small talk|continue|continuing|continuation|continued|resume|previous|work|proceed|next|step|steps|" +
			"go ahead|keep going|ok|okay|yes|start|getting started|example|sample|foo|bar|lorem ipsum|string|unclear|unspecified",
	},
	common: "the of for with and from into when why how not fix add remove update create implement improve make change rename move " +
		"replace write explain investigate check handle handling support enable allow slow broken missing failing wrong new field " +
		"form button user users settings search validation issue feature speed faster backup backups invoice discount list adding fixing",
}
