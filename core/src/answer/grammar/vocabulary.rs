//! The words of the grammar. `Phrases` gives the notation. A word that is in no set here gets a reply refused,
//! except where the grammar leaves room for a noun.

use crate::syntax::{Cursor, Phrases};

macro_rules! sets {
    ($($(#[$doc:meta])* $name:ident = $phrases:literal;)*) => {
        $($(#[$doc])* pub(crate) static $name: Phrases = Phrases::new($phrases);)*
    };
}

sets! {
    // Before the statement

    /// Draws a conclusion. What comes before it in the sentence is working.
    CONCLUSION = "so|therefore|thus|hence|consequently|accordingly|also+ist|donc; in conclusion|summary|short|total|all; all told;
        putting [all|all+of] it|this|that|everything [all] together;
        which|this|that means|implies|shows [that]; meaning [that]; it follows that; this|that is why [we+say] [that]";
    /// The same, where the result comes next.
    OUTCOME = "which|this|that [then] gives|leaves|yields|makes|comes+to|comes+out+to|works+out+to|simplifies+to [us|me|you|her|him|them] [with];
        giving|leaving|yielding [us|me|her|him|them] [with]; resulting in; to get|obtain|give; and [i|we|you] get|got|obtain; for a total of; and has a value of";
    /// Adds nothing to the statement that it opens.
    PREAMBLE = "and|but|however|now|then|finally|overall|altogether|well|ok|okay|basically|numerically|here|sure|yes|yep|alright;
        i think|believe|reckon [that]; [i'm|im|i+am] pretty sure; we|i [can] find|found|see|conclude|get|got|calculate that; it is true|clear that; [it] turns out [that]";
    /// Opens a phrase that says how or where the statement holds.
    METHOD = "using|rounding|rounded|plugging|substituting|solving|adding|subtracting|multiplying|dividing|converting|applying|evaluating;
        simplifying|combining|calculating|computing|interpolating|integrating|summing|rearranging|putting|taking|equating|balancing|setting;
        working|doing|expressed|based|starting|approximating|inserting|plug|substitute|solve|multiply|divide|add|subtract|convert|round|apply|rearrange;
        from|with|at|for|by|after|to|in|on|over|under|among|along|across|during|out+of|via";
    /// The same, where only a comma shows its end.
    GROUND = "since|because|as|given|when|once; we [can|then|now] use|used|take|calculate|compute|find|convert|round|apply|multiply|divide|add|choose|need";

    // The statement

    /// A subject and its verb, which the value follows.
    RESULT = "we|i|you [then|finally|can|should|will] get|got|obtain|obtained|find|found|calculate|calculated|arrive+at|end+up+with|ended+up+with|conclude;
        we [then|finally] have; you'll|you'd|we'll|we'd|i'd|you|we need|get|want; i'm|im getting; i'd|i+would say; i make it; use|take;
        there are|is|were|will+be|must+be; there's; it's|its|that's|thats; it|that|this is|equals|must+be|should+be|will+be; it gives; should|must be; got; theres; i'd|i'll|i go with; it'd be;
        they're; [you'd|you'll|you] give; give|administer|draw+up|weigh+out; [should] take|takes [you]; comes|works [out] to";
    /// The same after a phrase that names a method: "Dividing gives".
    YIELDS = "gives|yields|leaves|results+in|leads+to|produces [us|me|you]";
    COPULA = "is|are|was|were|equals|equal|becomes|remains|ist|beträgt|est|vaut|es; will|must|should|would [then|therefore] be|equal; has|have|needs to be;
        is|are|was [then] found|calculated|estimated|determined|computed to+be|as; can be found|calculated|estimated|determined|computed|approximated to+be|as;
        is|are given by; come*|came|work*|turn* out [to|to+be|as|at]; come*|came|amount*|simplify*|evaluate*|round*|add+up|adds+up to; end* up being|as";
    /// Takes a measure of its subject as its object.
    MEASURES = "take*|took|last*|travel*|cover*|move*|go*|went|run*|ran|walk*|drive*|drove|fly*|flew|slide*|slid|roll*|fall*|fell|drop*|rise*|rose;
        climb*|land*|stop*|reach*|stretch*|deflect*|extend*|compress*|expand*|form*|hit*|strike*|leave*|accelerate*|decelerate*|increase*|decrease*|change*;
        weigh*|measure*|reads|cost*|pay*|paid|earn*|save*|spend*|spent|owe*|hold*|contain*|carry*|need*|require*|use*|draw*|deliver*|supply*|produce*;
        generate*|dissipate*|release*|absorb*|store*|consume*|exert*|experience*|feel*|do|does|gain*|lose*|occupy*|total*|score*|make*|made|end*|settle*;
        boil*|melt*|freeze*|warm*|cool*|heat*|flow*|spin*|oscillate*|add*|operate*|approach*|develop*|stay*|work*|expect*|hear*|locate*|rate*|has|have";
    /// Stands between such a verb and its measure.
    TOWARDS = "at|after|in|by|to|for|with";
    AUXILIARY = "will|must|should|would|is|are|was|were|be|can|only|then|just|also; need|needs|have|has to";
    PRONOUN = "it|they|he|she|we|you|each|it'll|it'd|you'll|you'd|they'll|him|her|them|us";
    DEFINITE = "the|its|their|his|her|this|each|both|der|die|das|le|la|el";

    // Its subject

    /// Names a result of any kind. Only a [`QUALIFIER`] may describe it.
    ANSWER = "answer|answers|ans|result|results|value|values|solution|solutions|total|sum|amount|quantity|number|estimate|magnitude|output|option|choice|match;
        answer choice; score|root|roots|mean|average|percentage|ph|price|cost|bill|profit|dose|rate|change|difference|yield|limit|slope|product|factor;
        interest|tax|tip|discount|balance|payment|savings|loss|probability|chance|ratio|count|remainder|median";
    QUALIFIER = "final|total|net|overall|average|mean|maximum|minimum|max|min|peak|new|resulting|resultant|required|necessary|needed|remaining|correct;
        right|actual|true|exact|approximate|closest|nearest|best|most+likely|most+probable|most+reasonable|reasonable|available|numerical|calculated|computed|estimated|rounded;
        corresponding|equivalent|effective|combined|equilibrium|terminal|escape|orbital|horizontal|vertical|linear|angular|radial|tangential|normal;
        centripetal|frictional|gravitational|electric|electrical|electrostatic|magnetic|mechanical|kinetic|potential|elastic|thermal|internal|buoyant;
        gauge|absolute|relative|apparent|resonant|natural|fundamental|focal|critical|stopping|braking|standard|partial|rms|drift|image|spring|impact;
        landing|launch|flight|travel|boiling|freezing|melting|percent|daily|hourly|monthly|annual|unknown|whole|present|sale|induced|stored|common|gear|phase|wave|light|sound|air|water|gas|flow|fluid|top|takeoff|exit|walking|sampling|ground|load|output|input|molecular|atomic|selling|unit|mole";
    /// Opens the words that say whose quantity it is, or where.
    COMPLEMENT = "of|in|on|at|for|to|from|between|across|through|per|after|with|by|over|under|inside|within|along|among|due|that|which|when|just|during;
        corresponding|needed|required|released|absorbed|produced|used|done|stored|lost|gained|formed|travelled|traveled|covered|taken|delivered|dissipated|drawn;
        exerted|acting|left|remaining|earned|paid|saved|reached|transferred|consumed|supplied|provided|here|the|it|he|she|they";
    /// Lets a subject hold a verb of its own.
    RELATIVE = "that|which|when|where|who|after|before|until|as|assuming|such";
    /// Makes the value that it names a given or a check.
    NO_RESULT = "let|assume|given|check|verification";
    /// Picks the last of several lines as their outcome.
    TOTAL = "total|net|final|answer|result|overall|sum|remaining|combined|closest|nearest";

    // Around the value

    ABOUT = "about|approximately|roughly|around|nearly|almost|circa|etwa|environ|like|something+like|somewhere+around|close+to|closest+to;
        approx|ca [.]; on|of the order of; rounded";
    /// Stands before a value, and leaves it as it is.
    FILLER = "exactly|precisely|just|only|simply|therefore|thus|hence|then|now|still|also|indeed|actually|really|probably|either|equal+to|a+total+of";
    /// Makes the value after it the edge of a range.
    BOUND = "between|under|over|above|below|beyond|within|exceeds|up+to|at+least|at+most|plus+or+minus; more|less|greater|fewer|higher|lower|larger|smaller than";
    /// The same after it.
    OPEN_ENDED = "or more|less|higher|lower|greater|above|below|over|under; at least|most|minimum|maximum|best|worst; and up|above; minimum|maximum|tops|max|min";
    UNCERTAINTY = "give or take; plus or minus";
    /// Gives the same value again.
    RESTATEMENT = "i . e .; ie; that|which is|equals; that's|thats; [which+is] equivalent|equal to; [which] round|rounds [up|down] to; or equivalently; rounded to";
    /// Names a value that is not the answer.
    EXCLUSION = "[and] not; instead of; rather than";
    ALTERNATIVE = "or [else|maybe|perhaps|possibly|rather]; vs|versus [.]; oder|ou|maybe|perhaps";
    /// Follows a value, and leaves it as it is.
    DESCRIPTION = "long|wide|tall|high|deep|thick|old|away|apart|across|ago|later|total|net|overall|altogether|each|apiece|remaining|here|exactly|ish;
        approximately|roughly|approx|or+so|respectively|ahead|due|directed|pointing|acting|horizontally|vertically|radially|absolute|abs|gauge|rms|peak|ac|dc;
        daily|hourly|weekly|monthly|yearly|annually|orally|profit|interest|increase|decrease|efficiency|efficient|yield|exothermic|endothermic|qed|ans;
        [is|are|was|were|will+be] needed|required|left|left+over|released|absorbed|produced|formed|used|lost|gained|stored|consumed|dissipated|saved;
        remain|remains; is the|my|our [final] answer|result; as expected|required; water|ice|steam|air|gas|fuel|solution|sf|dp|s+.+f|d+.+p; i think|believe";
    /// Those of them that make the value a size of the subject, whatever that is.
    EXTENT = "long|wide|tall|high|deep|thick|old|away|apart|across";
    /// Opens a phrase that says of what, where or when.
    PREPOSITION = "of|in|on|at|for|to|from|with|by|after|during|through|into|onto|along|towards|toward|behind|above|below|under|over|between|inside;
        relative+to|out+of|when|before+it|before+stopping|before+hitting|before+coming|rounded|rounding|correct+to|using";
    /// Makes a "would" in its sentence speak of another case.
    CONDITION = "on|in|at|for|with|without|under|when|only|using|ignoring|neglecting|assuming";
    REASON = "since|because|as+the|as+it|assuming|given+that|taking|neglecting|ignoring";
    /// Opens a condition after a formula.
    PROVISO = "[valid] for|as|when|at|if|with|provided|assuming [all|that]; in the limit|region";
    /// Opens the words that say what a formula's symbols are.
    DEFINING = "where|with";
    UP_TO = "[up|down] to; through|bis";
    NAMES_UNIT = "[the] unit|units [is|are|:]; in units of";
    /// A comment that takes nothing back.
    APPROVAL = "[which|this|that|it] makes sense; [which|this|that|it] seems|sounds|looks [about|pretty|quite] right|reasonable|plausible|sensible|fine|good|correct;
        which+is|this+is|that+is|that's|thats [a] [pretty|quite|very|fairly|really] reasonable|plausible|sensible|realistic|typical|expected|consistent|plenty|enough|fast|slow|big|small|large|tiny|huge|lot|right|correct;
        typical|consistent; this|that is confirmed; [which|this|that] matches|agrees|confirms|checks+out;
        this|that option|choice|value|result|answer matches|agrees|is+close|is+consistent|is+reasonable|makes+sense; the negative|minus sign; [the] units check|work [out]";

    // Around a box

    DENIAL = "anything|everything but; other than; instead of; rather than; ignore the";
    DENIED = "is not|wrong|incorrect; isn't";
    /// Opens one of several cases, each of which may have a box.
    CASE = "if|alternatively|otherwise|or";
    /// Between two boxes, puts the second in place of the first.
    NEXT_STEP = "step|then|actually|final|answer|total|revised|corrected|correction|closest|nearest|option|choice|rounded|rounding";

    // After the statement

    COURTESY = "[i] hope this|that|it; let me know; feel free; have a nice|good|great; thanks|thank+you|cheers|good+luck|done|qed; would you like; sorry for the delay|wait; anything else; is there anything";
    /// Opens a sentence that explains the answer.
    NOTE = "this|that is because; that's because; [please] note that; keep in mind; this|that choice|option; [quick|sanity] check|verification :";
    /// No note may hold these.
    UNFINISHED_WORK = "only|just|partial|intermediate|first|next|remains|need|needs|must|should";
    /// Labels a result that is a word.
    WORDED_RESULT = "phase|state|direction|type|region|nature";
    /// Speaks of what would hold in another case.
    SUPPOSITION = "would|you'd|they'd|it'd|he'd|she'd";
    /// Takes back a marked answer.
    RETRACTION = "that+is|that's|thats|this+is|it+is|it's|which+is|that+was|this+was [clearly|obviously|actually|all] wrong|incorrect|not+right|not+correct|a+mistake;
        that|this|it|which can't|cannot|isn't [be] right|correct; scratch|strike|ignore|disregard|forget that|this|it|the+above|the+box|my+answer;
        take that|it|this back; just kidding; never mind; wait [,] no; no [,] wait; actually [,] no; oops; correction|edit :; i made a|an mistake|error; i was wrong";
    /// Opens the working behind a marked answer, or a comparison, whose values are no second answers.
    EXPLANATION = "explanation|working|workings|solution|reasoning|steps|step|derivation|justification|breakdown|check|verification|because|since|assuming;
        here's|here+is how|why|the; this is because; this assumes; to check|verify; for comparison|reference|scale|context";

    // Where the grammar leaves room for nouns, these may not stand

    NEGATION = "not|no|never|nor|neither|cannot|can't|cant|don't|dont|doesn't|doesnt|didn't|didnt|isn't|isnt|wasn't|aren't|won't|wouldn't|couldn't|haven't|nicht|pas";
    CONTRAST = "but|however|though|although|yet|except|whereas|instead|rather|or|still|only+if";
    /// Speaks of the exercise, of a speaker or of a case that is only supposed, and not of the physics.
    OFF_TOPIC = "if|unless|whether|suppose*|imagine*|pretend*|hypothetical|maybe|perhaps|possibly|might|supposedly|apparently|allegedly;
        my|me|friend|friends|partner|classmate|classmates|teacher|professor|someone|somebody|people+say|students|others;
        say*|said|claim*|think*|thought|guess*|wrote|written|told|got|tried|copied|stated|quote*|listed|printed|according;
        the|this|our problem|question; the|my|our|a book|textbook; answer+key|the+key|worksheet|website|example|hint|comparison|reference; given :;
        to check|verify|confirm; checking|verifying; false|untrue; are|were|am|we're given;
        wrong|wrongly|incorrect|incorrectly|mistake*|mistakenly|an+error|typo|misprint|misread|naive|naively|forget*|forgot|trap|unsure|stuck|idea; at first; so far; initially|originally|earlier|previously";
    /// Makes the value beside it an operand.
    ARITHMETIC = "plus|minus|times|divided|multiplied|squared|cubed|doubled|halved|tripled|twice|double|triple|half|factorial|thousands|millions|billions;
        halves|thirds|quarters|fourths|fifths|sixths|eighths|tenths|hundredths|thousandths;
        half|third|thirds|quarter|quarters|tenth|fraction|multiple|root|reciprocal|inverse|negative|opposite|%|percent of";
    /// Joins clauses, and so ends a side of an equation or a counted noun.
    FUNCTION_WORD = "and|or|but|not|if|so|then|when|where|while|which|that|since|because|as|than|at|for|with|from|to|after|before|is|are|was|were|be;
        too|vs|versus|get|gives|would|will|could|should|must|may|might|maybe|perhaps|using";
    MULTIPLES = "hundreds|thousands|millions|billions|multiples";
    COMPARATIVE = "less|fewer|higher|lower|larger|smaller|longer|shorter|faster|slower|heavier|lighter|off|short|extra; more than";
}

/// A word of these sets names no thing.
pub(crate) static NO_NOUNS: [&Phrases; 11] = [
    &PRONOUN,
    &FUNCTION_WORD,
    &PREPOSITION,
    &NEGATION,
    &CONTRAST,
    &OFF_TOPIC,
    &ARITHMETIC,
    &COMPARATIVE,
    &DESCRIPTION,
    &UNCERTAINTY,
    &CONCLUSION,
];
/// A remark that opens with one of these is none.
pub(crate) static CHANGES_VALUE: [&Phrases; 6] =
    [&ARITHMETIC, &COMPARATIVE, &BOUND, &OPEN_ENDED, &NEGATION, &EXCLUSION];
/// Signs that a reply is done.
pub(crate) const TICKS: [&str; 6] = ["👍", "✓", "✔", "✅", "∎", "□"];

#[inline]
pub(crate) fn is_any_at(sets: &[&Phrases], cursor: Cursor<'_>) -> bool {
    sets.iter().any(|set| set.is_at(cursor))
}
