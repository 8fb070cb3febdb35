"""Words that carry grammar rather than topic, folded as `spelling.fold` does.

A language without a list still works: its commonest words get next to no weight.
"""

_LISTS = {
    "en": """a about above after again against all almost along already also although always am
        among an and another any are around as at be because been before being below between both
        but by can cannot could did do does doing done down due during each eg either else et etc
        even ever every few for from further had has have having he hence her here hers him his how
        however i ie if in into is it its itself just may me might more moreover most much must my
        namely neither no nor not now of off often on once one ones only onto or other others
        otherwise our ours out over own per rather same several shall she should since so some such
        than that the their theirs them themselves then there thereby therefore these they this
        those though through throughout thus to too toward towards under until up upon us very via
        vs was we well were what when where whereas whether which while who whom whose why will
        with within without would yet you your""",
    "ru": """а без более будет будто будут будучи бы был была были было быть в вам вас ведь весь
        весьма вместе вместо вне во вокруг вот впрочем все всего всегда всей всем всеми всех всю
        вся вы где да даже для до его ее ей ему если есть еще ж же за затем здесь и ибо из изо или
        им именно ими иначе их к каждая каждого каждое каждой каждом каждый как какая какие каким
        какими каких какое какой ко когда которая которого которое которой котором которому которую
        которые который которым которыми которых кроме кто куда ли либо лишь между менее меня мне
        могут может можно мы на над надо наиболее нам нами нас наш наша наше нашего нашей нашем
        наши наших не него нее ней некоторые некоторых нем нему нет ни ним ними них но о об обо
        один одна однако одним одно одного одной одном около он она они оно от очень перед по под
        помимо поскольку после посредством потом потому почти поэтому при причем про против с сам
        сама сами самих свое своего своей своем свои своим своими своих свой свою себе себя со
        собой согласно среди так такая также такие таким такими таких такого такое такой там те тем
        теми тех то тогда того тоже той только том тому тот ту тут ты у уже хотя чего чем через что
        чтобы эта эти этим этими этих это этого этой этом этому этот эту я""",
    "uk": """а або але без би був була були було бути в від вже він вона вони все для до є з за зі
        і із її їх й його коли ми між на над не ні під після по при про та так також те ті то у це
        цей цих ці цієї цього цьому через чи що щоб щодо як яка яке який яких які""",
    "de": """aber als am an auch auf aus bei beim bis da dabei damit das dass dem den denen der
        deren des die dies diese diesem diesen dieser dieses durch ein eine einem einen einer eines
        er es für gegen haben hat ihre ihrer im in ist kann können man mit nach nicht noch nur ob
        oder ohne sehr sein seine sich sie sind so sowie über um und unter vom von vor war waren
        was welche wenn werden wie wir wird wurde wurden zu zum zur zwischen""",
    "fr": """à afin ainsi au aussi autre autres aux avec avons car ce ceci cela celle celles celui
        ces cet cette ceux chez comme dans de des donc dont du elle elles en entre est et été être
        il ils la le les leur leurs lors mais même ne ni nos notre nous on ont ou où par pas peut
        peuvent plus pour qu que qui sa sans se selon ses si soit son sont sous sur tous tout toute
        toutes très un une vers""",
    "es": """a al así como con cual cuales cuando de del desde donde durante e el ella ellos en
        entre es esa ese esta está están estas este esto estos fue fueron ha han hasta la las le
        les lo los más mediante muy ni no nos o para pero por puede que se según ser si sido sin
        sobre son su sus también tanto un una uno unos y ya""",
    "pt": """a à ao aos após as às até com como da das de dessa desse desta deste do dos durante e
        é ela elas ele eles em entre era eram essa essas esse esses esta está estão estas este
        estes foi foram há isso já mais mas muito na não nas nem nesse neste no nos num numa o onde
        os ou para pela pelas pelo pelos pode por quais qual quando que são se seja sem sendo ser
        seu seus sob sobre sua suas também tem têm um uma""",
    "it": """a ad agli ai al all alla alle anche che chi ci come con cui da dai dal dall dalla degli
        dei del dell della delle dello di e è ed essere fra gli ha hanno i il in la le lo loro ma
        negli nei nel nell nella nelle non o per più può quale quali questa queste questi questo se
        si sia sono stata stati stato su sua sui sul sulla suo tra un una uno""",
    "nl": """aan al als bij dan dat de deze die dit door dus een en er haar hebben heeft het hoe hun
        in is kan kunnen maar met naar niet nog of om onder ook op over te tot tussen uit van voor
        waar was wat we werd werden wij worden wordt zal ze zich zij zijn zo""",
    "pl": """a aby ale bez być był była było były co czy dla do i ich jak jako jego jej jest już
        która które którego których który lub ma między może na nad nie o od oraz po pod przez przy
        są się ta tak także te tego tej ten też to tych tym w we z za ze że""",
}

FUNCTION_WORDS = {lang: frozenset(words.split()) for lang, words in _LISTS.items()}
ANY_FUNCTION_WORD = frozenset().union(*FUNCTION_WORDS.values())
