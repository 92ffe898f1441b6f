//! The plain text in a regular expression or a glob, which is all of them that a flow can say.

#[derive(Debug, Eq, PartialEq)]
pub(super) struct Plain {
    pub text: String,
    /// Nothing was left out but anchors.
    pub is_all: bool,
}

/// The longest run that every match holds. There is none where the expression has alternatives.
pub(super) fn in_expression(source: &str) -> Option<Plain> {
    let source = source.trim_start_matches('^').trim_start_matches(".*");
    let source = source.strip_suffix('$').filter(|rest| !rest.ends_with('\\')).unwrap_or(source);
    let source = source.strip_suffix(".*").filter(|rest| !rest.ends_with('\\')).unwrap_or(source);
    let (mut runs, mut depth) = (vec![String::new()], 0_usize);
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        let plain = match character {
            '\\' => match characters.next()? {
                's' if depth == 0 && !characters.as_str().starts_with(['*', '?']) => {
                    characters = characters.as_str().trim_start_matches('+').chars();
                    Some(' ')
                }
                'u' | 'x' | 'p' | 'P' => return None,
                escaped => Some(escaped).filter(|escaped| !escaped.is_ascii_alphanumeric()),
            },
            '|' if depth == 0 => return None,
            '(' | '[' | '{' | '?' | '*' => {
                if depth == 0 && "{?*".contains(character) {
                    runs.last_mut()?.pop();
                }
                depth += usize::from("([{".contains(character));
                None
            }
            ')' | ']' | '}' => {
                depth = depth.saturating_sub(1);
                None
            }
            '.' | '+' | '^' | '$' => None,
            plain => Some(plain),
        };
        match plain.filter(|_| depth == 0) {
            Some(plain) => runs.last_mut()?.push(plain),
            None => runs.push(String::new()),
        }
    }
    longest(runs)
}

pub(super) fn in_glob(glob: &str) -> Option<Plain> {
    longest(glob.split('{').next()?.split('*').map(str::to_owned).collect())
}

fn longest(runs: Vec<String>) -> Option<Plain> {
    let is_all = runs.len() == 1;
    let text = runs.into_iter().rev().max_by_key(|run| run.trim().len())?.trim().to_owned();
    (!text.is_empty()).then_some(Plain { text, is_all })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_every_match_holds_is_kept() {
        for (source, kept) in [
            (r"^Sign\s+in$", Some(("Sign in", true))),
            (r".*\/orders\/\d+", Some(("/orders/", false))),
            (r"items? left", Some(("item", false))),
            (r"(Hi|Hello), Ann", Some((", Ann", false))),
            (r"Total: \$", Some(("Total: $", true))),
            (r"\d{2,}[a-z]+", None),
            ("Save|Update", None),
        ] {
            let plain = super::in_expression(source);
            assert_eq!(plain.as_ref().map(|it| (it.text.as_str(), it.is_all)), kept, "{source}");
        }
    }
}
