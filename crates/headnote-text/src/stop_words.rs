//! Function words.

use once_cell::sync::Lazy;
use rustc_hash::FxHashSet;

const STOP_WORDS: &str = "a about above after again against all also although am among an and
    another any are as at be because been before being below between both but by can could did do
    does doing done during each either for from further had has have having he her here hers herself
    him himself his how however i if in into is it its itself may me might more most must my neither
    no nor not of off on once only onto or other our ours out over own same shall she should since
    so some such than that the their theirs them themselves then there therefore these they this
    those though through thus to too under unless until up upon us very was we were what when where
    whereas whether which while who whom whose why will with within without would yet you your 's n't";

static SET: Lazy<FxHashSet<&str>> = Lazy::new(|| STOP_WORDS.split_whitespace().collect());

/// Whether the lower-case `word` is a function word, which says nothing of a text's topic.
///
/// ```
/// assert!(headnote_text::is_stop_word("the"));
/// assert!(!headnote_text::is_stop_word("vehicle"));
/// ```
pub fn is_stop_word(word: &str) -> bool {
    SET.contains(word)
}
