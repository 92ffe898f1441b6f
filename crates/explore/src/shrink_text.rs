//! Makes a typed value smaller. Each text that `fails` accepts is simpler than the last.

use deviate_screen::DriverError;

pub(crate) const PLAINEST: &str = "x";

/// Tries the few texts that most often turn out to be all there is to it. Returns whether one was.
///
/// The empty text is not among them: an empty field is often a bug of its own.
pub(crate) fn guess(text: &str, mut fails: impl FnMut(&str) -> Result<bool, DriverError>) -> Result<bool, DriverError> {
    const MOST_ODD_CHARACTERS: usize = 3;
    let mut odd: Vec<char> = Vec::new();
    for character in text.chars().filter(|character| !character.is_ascii_alphanumeric()) {
        if !odd.contains(&character) {
            odd.push(character);
        }
    }
    odd.sort_by_key(|character| character.is_whitespace());
    let guesses = odd.iter().take(MOST_ODD_CHARACTERS).map(char::to_string);
    let accent = (!text.is_ascii()).then(|| "é".to_owned());
    for guess in [PLAINEST.to_owned()].into_iter().chain(accent).chain(guesses) {
        if guess == text || text.is_empty() || fails(&guess)? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(crate) fn shrink(text: &str, mut fails: impl FnMut(&str) -> Result<bool, DriverError>) -> Result<(), DriverError> {
    const LONGEST_PICKED_OVER: usize = 12;
    if guess(text, &mut fails)? {
        return Ok(());
    }
    let mut best: Vec<char> = text.chars().collect();
    let mut fails = |characters: &[char]| fails(&characters.iter().collect::<String>());
    if best.len() > LONGEST_PICKED_OVER && fails(&vec!['a'; best.len()])? {
        best.fill('a');
    }
    // The shortest start that fails, and then the shortest end of that.
    for from_the_end in [false, true] {
        let part = |length: usize| if from_the_end { &best[best.len() - length..] } else { &best[..length] };
        let (mut passing, mut failing) = (0, best.len());
        let is_uniform = best.iter().all(|&character| character == best[0]);
        // A limit on length is worth knowing exactly. In mixed text, the last few letters are not worth their replays.
        let slack = |length: usize| if is_uniform { 1 } else { (length / 8).max(1) };
        while failing - passing > slack(failing) && !(from_the_end && is_uniform) {
            let middle = usize::midpoint(passing, failing);
            if fails(part(middle))? { failing = middle } else { passing = middle }
        }
        best = part(failing).to_vec();
    }
    for index in (1..best.len().saturating_sub(1)).rev().filter(|_| text.len() <= LONGEST_PICKED_OVER) {
        let shorter = [&best[..index], &best[index + 1..]].concat();
        if fails(&shorter)? {
            best = shorter;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn shrunk(text: &str, fails: impl Fn(&str) -> bool) -> String {
        let mut best = text.to_owned();
        let keep = |candidate: &str| Ok(fails(candidate).then(|| best = candidate.to_owned()).is_some());
        super::shrink(text, keep).unwrap();
        best
    }

    #[test]
    fn text_shrinks_to_what_the_failure_needs() {
        assert_eq!(shrunk("Sam's choice", |text| text.contains('\'')), "'");
        assert_eq!(shrunk("a few", |text| text.parse::<u8>().is_err()), "x");
        assert_eq!(shrunk(&"long words ".repeat(30), |text| text.len() > 80), "a".repeat(81));
        assert_eq!(shrunk("one two three four five", |text| text.split_whitespace().count() > 2), "e two t");
        assert_eq!(shrunk("-25", |text| text.parse::<i32>().is_ok_and(|number| number < 0)), "-2");
    }
}
