"""How cinemas word the names of their strands."""

import re

# Both are matched on a `title_key`. No film's name has a part like the first; a few have one like the second.
SURELY_A_STRAND = re.compile(
    r"\b(?:screenings?|showings?|presents|previews?|premiere|matinees?|throwback|flashback|retrospective|double bill"
    r"|double feature|(?:film|movie|cinema|animation) (?:festival|fest|club|programme|season|series|week|night)"
    r"|(?:kids?|childrens|family|toddlers?|baby|babies|seniors?|juniors?) (?:club|time|cinema|films?|favourites)"
    r"|(?:parents?|carers?|mums?) and (?:baby|babies|toddlers?)|(?:autism|dog|dementia|sensory|baby|family) friendly"
    r"|members? (?:exclusive|only|picks?)|(?:opening|closing) (?:night|gala|film)|silver (?:screen|cinema)"
    r"|(?:with|for) (?:baby|babies|juniors)|exhibition on screen|(?:toast|tribute) to|in memory of)\b"
)
LIKELY_A_STRAND = re.compile(
    r"\b(?:club|season|festival|fest|classics?|cinema|cine\w+|screen|series|gala|lates|rewind|revisited|spotlight"
    r"|nights|weekend|week|month|docs|picks?|celebrating|remembering|special|funday|(?:mon|tues|wednes|thurs|fri|satur|sun)days|valentines|\w{1,4}ff)\b"
    r"|^(?:film|family|kids|members?|seniors?|schools?|cult|docs?)$|\w 20[23]\d$"
)
