"""The engine's sentences, in the forms of every version.

In a form, `{nation}`, `{place}`, `{units}` and the like stand for what `vocabulary` can read. A
form's stage is the part of a turn that it belongs to, where it belongs to only one.
"""

from attrs import frozen


@frozen
class Step:
    """A heading of Global 1940, and the ledger's phase for it."""

    heading: str
    phase: str


STEPS = (
    Step("Bid Purchase", "bid"),
    Step("Bid Placement", "bid"),
    Step("Research Technology", "research"),
    Step("Activate Technology", "research"),
    Step("Purchase Units", "purchase"),
    Step("Politics", "politics"),
    Step("Combat Move", "combat move"),
    Step("Airborne Attack Move", "airborne"),
    Step("Combat", "combat"),
    Step("Non Combat Move", "noncombat move"),
    Step("Place Units", "place"),
    Step("Turn Complete", "collect"),
)
PHASES = tuple(dict.fromkeys(step.phase for step in STEPS))

_HEADINGS = "|".join(step.heading for step in STEPS).replace("Non ", "Non[ -]?")
_KINDS = "(?:Turn Summary|Move Summary|Manual Gamesave Post)"
_SCORE = r"(?:{hits}/{dice} hits(?:, ?-?[0-9.,]+ expected hits)?|{faces}|none)"
_PUS = r"(?:Optional\[)?PUs?\]?"
_BALANCE = rf"; ?end with {{balance}} {_PUS}(?: total)?"
_TRIGGER = "Trigger [^:]+: "
_RELATION = r"Changing Relationship for {nation} and {other} from {before} to {relation}"
_DECIMAL = "-?[0-9]+[.,][0-9]+"

LAYOUT = (
    ("title", rf"(?:[^:]{{1,20}}: )?TripleA {_KINDS}: (?:.* )?round {{round}}.*"),
    ("header", rf"TripleA {_KINDS} for game: (?P<map>.+?)(?:, version: (?P<version>\S{{1,20}}))?"),
    ("root", "Game History"),
    ("round", "Round ?: ?{round}"),
    ("heading", rf"(?P<heading>{_HEADINGS}) ?- ?{{nation}}"),
    ("round end", "Round Complete"),
    ("appendix", "(?:Combat Hit Differential|Production/PUs) Summary ?:|Dice Statistics ?:"),
    ("appendix", "Territory Summary for .+ ?:"),
    ("link", r"\[?Savegame\]?(?:\(\S*\))?|\S+\.tsvg"),
)

APPENDIX_ROWS = (
    rf".{{1,80}} ?: ?{_DECIMAL}",
    r"{nation} ?: ?-?[0-9]+ ?/ ?-?[0-9]+",
    r"{place} ?: ?[0-9].*",
    r"Total|Null / Other|\w+ (?:Combat|Bombing|Tech|NonCombat|Engine)|[0-9]+ was rolled [0-9]+ times?",
    r"(?:Average roll|Median|Variance|Standard Deviation|Total rolls) ?: ?\S*",
)

# Each form has a word that must be in the line, which spares most lines most patterns.
PLAY = (
    ("comment", "comment:", r"COMMENT: ?(?P<words>.*)"),
    ("move", " moved from ", r"{units} moved from {place} to {goal}"),
    ("roll", " roll dice ", rf"{{nation}} roll dice for {{units}} in {{place}}, round {{round}} ?: ?{_SCORE}"),
    ("place", " placed in ", r"{units} placed in {place}"),
    ("loss", " lost in ", r"{units} lost in {place}"),
    ("casualties", "casualties for ", r"Casualties for {nation}: {units}"),
    ("battle", "battle in ", r"(?P<air>Air )?Battle in {place}"),
    ("raid", "raid in ", r"Strategic bombing raid in {place}"),
    ("forces", " with ", r"(?P<forces>\S+ (?:attack|defend|loiter and taunt) with .+)"),
    ("result", " win", r"{nation} win(?P<result>(?:\w* win|,| with|\. Battle).*)?"),
    ("take", " take", r"{nation} takes? {place} from {other}"),
    # Money and research
    ("buy", " buy ", r"{nation} buy (?:nothing|{units})(?:; ?Remaining resources:(?P<left>.*)|; ?{unused} PUs? unused|;)?"),
    ("repair", " repair ", r"{nation} repair (?:nothing|damage of (?P<repairs>[^;]+))(?:; ?Remaining resources:(?P<left>.*)|;)?"),
    ("retain", " retains ", r"{nation} retains {amount} PUs? not spent in bid phase"),
    ("collect", " collect ", rf"{{nation}} collect {{amount}} PUs?(?: \([0-9]+ lost to blockades\))?{_BALANCE}"),
    ("bonds", "war bonds", rf"{{nation}} collect {{amount}} PUs? from War Bonds{_BALANCE}"),
    ("shared bonds", "war bonds", r"{nation} rolls {amount} PUs? from War Bonds, giving the total to {other}, who ends with {balance} PUs?(?: total)?"),
    ("bonus", " objective ", rf"(?:Objective |Trigger )?(?P<name>[^:]+): {{nation}} met a national objective for an additional {{amount}} {_PUS}{_BALANCE}"),
    ("handicap", "giving ", rf"Giving {{nation}} [^;]{{0,60}}?{{amount}} PUs?(?: PUs)?{_BALANCE}"),
    ("handicap", "giving ", r"Giving AI player bonus income modifier of {amount} PUs?"),
    ("convoy", "blockade", r"Rolling for Convoy Blockade Damage in {place}\. ?Rolls: ?(?:{faces}|none)"),
    ("loot", " while taking ", r"{nation} (?P<verb>captures|destroys) {amount} ?PUs? while taking {other} capital"),
    ("fee", " spend ", r"{nation} spend {amount} PUs? on (?:Political|User) Action: .*"),
    ("fee", " violating ", r"{nation} loses {amount} PUs? for violating .* neutrality\..*"),
    ("fee", " rocket attack", r"{nation} lost {amount} PUs? to rocket attack by .*"),
    ("fee", " maintain ", r"{nation} pays {amount} PUs? in order to maintain .*"),
    ("hire", " tech rolls", r"{nation} spend {amount} on tech rolls"),
    ("research", " and gets ", r"{nation} roll {faces}(?: for .+)? and gets {hits} hits?"),
    ("research", " rolls", rf"{{nation}} rolls ?: ?{_SCORE}"),
    ("dismiss", " tokens ", r"{nation} removing all Technology Tokens after (?:un)?successful research\.?"),
    ("activate", " activating ", r"{nation} activating {technologies}"),
    ("share", " technology to ", r"{other} giving technology to {nation}: {technologies}"),
    # Politics and triggers
    ("relation", " relationship ", rf"(?:{{actor}} succeeds on action: [^:]+: |{_TRIGGER}){_RELATION}"),
    ("treaty", " treaty", r"{nation} and {other} (?:sign an?|are joined together in an?) {relation} treaty"),
    ("treaty", " each other", r"{nation} and {other} declare {relation} on each other"),
    ("grant", " placed in ", rf"{_TRIGGER}{{nation}} has {{units}} placed in {{place}}"),
    ("grant", " gained by ", rf"{_TRIGGER}{{units}} gained by {{nation}}"),
    ("grant", " creates ", r"{nation} creates {units} in {place}"),
    ("remove", " has removed ", rf"{_TRIGGER}has removed {{units}} owned by {{nation}} in {{place}}"),
    ("cede", " territory ", rf"{_TRIGGER}{{nation}} (?:captures|takes ownership of) territory {{place}}"),
    ("cede", " has abandoned ", r"{other} has abandoned {place} to {nation}"),
    ("trigger technology", " activates ", rf"{_TRIGGER}{{nation}} activates {{technologies}}"),
    ("give back", "giving back ", r"Giving back territories to original owners"),
    # Units
    ("undo", " undo ", r"{nation} undo move {amount}\.?"),
    ("hand over", " ownership", r"Some Units in {place} change ownership: {units}"),
    ("upgrade", " upgraded ", r"Units in {place} being upgraded or consumed: {units}"),
    ("unplaced", " produced ", r"{units} (?:was|were) produced but (?:was|were) not placed"),
    ("crash", " not land", r"{units} could not land(?: in {place})? and (?:was|were) (?:removed|killed)"),
    ("mend", " repaired", r"{amount} units? repaired\.?"),
    # Combat
    ("aa", " fire in ", rf"\S+ fire in {{place}} ?: ?{_SCORE}"),
    ("aa", " dice in ", rf"{{nation}} roll \S+ dice in {{place}} ?: ?{_SCORE}"),
    ("dogfight", " fire,", rf"(?P<side>Attackers|Defenders) Fire, ?: ?{_SCORE}"),
    ("shot down", " killed by ", r"{units} killed by \S+(?: in {place})?"),
    ("hit", "units damaged", r"Units damaged: {units}"),
    ("retreat", " retreated to ", r"{units} retreated to {goal}"),
    ("overrun", " takes over ", r"{nation} takes over {place} as there are no defenders left"),
    ("scramble", " scrambles ", r"{nation} scrambles {amount} units? out of {place} to defend against the attack in {goal}"),
    ("return", " scrambled ", r"Moving scrambled unit from {place} (?:back to originating territory:|to) {goal}"),
    ("divert", " forced to ", r"{units} forced to land in {goal}"),
    ("kamikaze", "kamikaze ", r"Kamikaze Suicide Attack attacks {units} scoring {hits} hits?\. ?Rolls: ?{faces}"),
    ("bombs", " and causes", r"Bombing raid in {place} rolls: ?(?:{faces}|none) and causes: {amount} damage to unit: {unit}"),
    ("rocket", "rocket attack ", r"Rocket attack in {place} does {amount} damage to {unit}(?: owned by {nation})?"),
    ("rocket roll", "rockets in ", r"Rockets in {place} roll: ?{faces}"),
    # Edit mode
    ("edit units", " units owned by ", r"(?P<verb>Adding|Removing) units owned by {nation} (?:to|from) {place}: {units}"),
    ("edit owner", " ownership of ", r"Changing ownership of {place} from {other} to {nation}"),
    ("edit marks", " damage for ", r"Changing unit (?P<marks>hit|bombing) damage for these {nation} owned units to: (?P<figures>.+)"),
    ("edit money", "changing ", r"Changing (?P<resource>\w+|tech tokens) for {nation} from {amount} to {balance}"),
    ("edit technology", " technology ", r"(?P<verb>Adding|Removing) Technology {technologies} for {nation}"),
    ("edit relation", " relationship ", r"Editing Political Relationship for {nation} and {other} from {before} to {relation}"),
    # Lines that change nothing, but are worth showing
    ("remark", "", r"{units} (?:submerged|retreated|grounded)|retreated to {place}"),
    ("remark", " discover ", r"{nation} discover {technologies}"),
    ("remark", "", r"\S+ (?:launches [0-9]+ interceptors? out of|scrambles to create a battle|lands units in|fails on action:) .+"),
    ("remark", "", r"Air Battle is over.*|Note to players .*|Players: .* won the game.*|\S+ achieve .*victory.*"),
    ("remark", "", r"\S+ and \S+ reach a stalemate.*|This was a kamikaze move.*|Scrambled unit stays in territory .+"),
    # Lines that only repeat others, or tell of what the rules already say
    ("silent", "", rf"{_TRIGGER}(?:Setting .*|\S+ has their production frontier changed to: .*|\S+ (?:is )?(?:added to|removed from) .*|\S+ (?:gains|loses) access to .*)"),
    ("silent", "", r"Trigger .* activates a trigger called: .*|Trigger Rolling is a .*|(?:Success|Failure) changes chance for .*|Political Action .* ?: ?rolling .*"),
    ("silent", "", r"Total Cost from Convoy Blockades: [0-9]+|Units Change Ownership|Cleaning up .*|Initializing .*|Adding .*production rules.*|TwoHitBattleships: .*|\. ?Battle score .*"),
    ("silent", "", r"\S+ (?:takes (?:Political )?Action: .*|converts \S+ into different units|creates battle in territory .*|attacks with [0-9]+ units? heading to .*|captures one of \S+ capitals)"),
    ("silent", "", r"\S+ (?:No more available tech advances\.?|has no (?:targets to attack with rockets|rockets to fire)|destroys some .*units.*|(?:loses|gains) [0-9]+ production in .*)"),
    ("silent", "", r"Bombing raid in .* causes [0-9]+ damage total\..*|Some non-combat units are destroyed:?|Turning o(?:n|ff) Edit Mode.*|Game Loaded|Rockets in .* do [0-9]+ damage for each rocket"),
)  # fmt: skip

HOMES = {
    **dict.fromkeys(("hire", "research", "dismiss", "activate"), ("research",)),
    **dict.fromkeys(("buy", "repair"), ("purchase", "bid")),
    "move": ("combat move", "airborne", "noncombat move", "place"),
    "take": ("combat move", "airborne", "noncombat move", "combat"),
    **dict.fromkeys(("battle", "raid", "scramble", "kamikaze", "roll", "forces"), ("combat",)),
    **dict.fromkeys(("result", "casualties", "retreat", "bombs", "hit"), ("combat",)),
    "loss": ("combat", "combat move", "airborne", "noncombat move"),
    "place": ("place", "bid"),
    **dict.fromkeys(("collect", "bonds", "convoy"), ("collect",)),
}
"""The phases in which a kind of sentence can stand. Other kinds can stand in any."""
