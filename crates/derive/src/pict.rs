//! Prints a draft in PICT's language.

use std::collections::HashSet;

use deviate_model::number;

use crate::{Constraint, Draft, Evidence, Parameter, Term, Value};

const MOST_PLACES_CITED: usize = 4;

impl Draft {
    /// Each line comes under a comment that cites its sources. Doubtful ones follow as comments, best first.
    pub fn to_pict(&self) -> String {
        self.to_pict_with("")
    }

    /// The lines go after the draft's own constraints.
    pub(crate) fn to_pict_with(&self, more_constraints: &str) -> String {
        let (comparable, left_out) = self.comparable();
        comparable.print(&left_out, more_constraints)
    }

    /// PICT refuses every comparison with a parameter whose valid values are numbers, if a negative one is not. So such
    /// negative values make way for the constraints. Each comes with its parameter's name.
    fn comparable(&self) -> (Self, Vec<(String, Value)>) {
        let (mut draft, mut left_out) = (self.clone(), Vec::new());
        let terms = self.constraints.iter().filter(|it| self.keeps(it)).flat_map(|it| it.when.iter().chain(&it.then));
        let compared: HashSet<&String> = terms.map(|term| &term.parameter).collect();
        for Parameter { name, values, .. } in &mut draft.parameters {
            let is_word = |value: &Value| number(&value.name).is_none();
            if values.iter().all(|it| it.negative || !is_word(it)) && compared.contains(name) {
                left_out.extend(values.extract_if(.., |it| is_word(it)).map(|value| (name.clone(), value)));
            }
        }
        draft.constraints.retain_mut(|constraint| {
            let is_left_out = |term: &str, name: &str| left_out.iter().any(|it| it.0 == term && it.1.name == name);
            constraint.when.iter_mut().chain(&mut constraint.then).all(|Term { parameter, values }| {
                values.retain(|value| !is_left_out(parameter, value));
                !values.is_empty()
            })
        });
        (draft, left_out)
    }

    fn print(&self, left_out: &[(String, Value)], more_constraints: &str) -> String {
        let lacks = |parameter: &Parameter| {
            let named = |value: &Value| match value.name.as_str() {
                "" => "the empty text".to_owned(),
                _ => format!("`{}`", item(value)),
            };
            let items: Vec<String> =
                left_out.iter().filter(|it| it.0 == parameter.name).map(|it| named(&it.1)).collect();
            let note = format!("# Without {}, which PICT can't compare with numbers.\n", items.join(" and "));
            if items.is_empty() { String::new() } else { note }
        };
        let mut doubtful: Vec<&Parameter> = self.parameters.iter().filter(|it| !it.is_kept()).collect();
        doubtful.sort_by(|one, other| other.confidence.total_cmp(&one.confidence));
        let (sure, unsure): (Vec<_>, Vec<_>) = self.constraints.iter().partition(|it| self.keeps(it));

        let kept = self.kept().map(|it| format!("# {}\n{}{}\n", sources(it), lacks(it), definition(it)));
        let sure = sure.iter().map(|it| format!("# {}\n{}\n", quotation(&it.evidence), self.statement(it)));
        let doubtful = doubtful.into_iter().map(commented);
        let unsure = unsure.iter().map(|it| self.commented(it));
        let doubts: String = doubtful.chain(unsure).collect();

        let mut parts: Vec<String> = vec![kept.collect(), sure.collect(), more_constraints.to_owned()];
        if parts.iter().flat_map(|part| part.lines()).all(|line| line.is_ascii() || line.starts_with('#')) {
            parts = parts.iter().map(|part| in_ascii(part)).collect();
        }
        if !doubts.is_empty() {
            parts.push(format!("# Doubtful, best first. To use a parameter, move it above the constraints.\n{doubts}"));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// Every line as a comment, for what can't be part of a model.
    pub fn to_comments(&self) -> String {
        let parameters = self.kept().map(commented);
        parameters.chain(self.constraints.iter().map(|it| self.commented(it))).collect()
    }

    fn commented(&self, constraint: &Constraint) -> String {
        format!("# {}\n#   {}\n", self.statement(constraint), quotation(&constraint.evidence))
    }

    pub(crate) fn statement(&self, constraint: &Constraint) -> String {
        let all = |terms: &[Term]| terms.iter().map(|term| self.term(term)).collect::<Vec<_>>().join(" AND ");
        match constraint.when[..] {
            [] => format!("{};", all(&constraint.then)),
            _ => format!("IF {} THEN {};", all(&constraint.when), all(&constraint.then)),
        }
    }

    fn term(&self, term: &Term) -> String {
        let values = self.parameter(&term.parameter).map_or(&[][..], |parameter| &parameter.values);
        // PICT compares a parameter as numbers if all of its values are, and then refuses quotes.
        let are_numbers = !values.is_empty() && values.iter().all(|value| number(&value.name).is_some());
        let others: Vec<&String> = values.iter().map(|it| &it.name).filter(|it| !term.values.contains(it)).collect();
        // A long list reads better by what it leaves out.
        let is_negated = !others.is_empty() && term.values.len() > others.len() + 2;
        let named = if is_negated { others } else { term.values.iter().collect() };
        let spelled: Vec<String> =
            named.into_iter().map(|it| if are_numbers { it.clone() } else { quote(it) }).collect();
        match &spelled[..] {
            [only] => format!("[{}] {} {only}", term.parameter, if is_negated { "<>" } else { "=" }),
            _ => format!("[{}] {}IN {{{}}}", term.parameter, if is_negated { "NOT " } else { "" }, spelled.join(", ")),
        }
    }
}

/// A value as a model can hold it. PICT's language has no escapes, so its separators get stand-ins, which `select` knows.
pub fn spell(value: &str) -> String {
    let plain = one_line(value).trim().replace(',', ";").replace('|', "/");
    plain.strip_prefix('~').map_or_else(|| plain.clone(), |rest| format!("≈{rest}"))
}

/// A value as a constraint names it.
pub(crate) fn quote(value: &str) -> String {
    format!("\"{}\"", spell(value).replace('\\', "\\\\").replace('"', "\\\""))
}

fn commented(parameter: &Parameter) -> String {
    format!("# {}\n#   {}\n", definition(parameter), sources(parameter))
}

fn definition(parameter: &Parameter) -> String {
    let mut items: Vec<String> = parameter.values.iter().map(item).collect();
    // At the end of the line, an empty value would look like a stray comma.
    if let [.., before, last] = &mut items[..]
        && last.is_empty()
    {
        std::mem::swap(before, last);
    }
    format!("{}: {}", parameter.name, items.join(", "))
}

/// A weight of 1 keeps `Large (5)` from being read as a weight, and `<Size>` as another parameter's values.
fn item(value: &Value) -> String {
    let name = spell(&value.name);
    let bracketed = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, inside)| inside.trim());
    let is_like_weight =
        bracketed.is_some_and(|it| number(it).is_some() || it.starts_with(|it: char| it.is_ascii_digit() || it == '+'));
    let weight = if is_like_weight || name.starts_with('<') && name.ends_with('>') { " (1)" } else { "" };
    format!("{}{name}{weight}", if value.negative { "~" } else { "" })
}

/// `atm.txt:6 PARAM_OKW VAL_CONJ, :14 VAL_SYMBOL`
fn sources(parameter: &Parameter) -> String {
    let mut places: Vec<(&str, usize, Vec<&str>)> = Vec::new();
    let mut others = HashSet::new();
    for it in parameter.evidence.iter().chain(parameter.values.iter().flat_map(|value| &value.evidence)) {
        let (line, rule) = (it.span.start.line, it.rule.name());
        let has_room = places.len() < MOST_PLACES_CITED;
        match places.iter_mut().find(|place| (place.0, place.1) == (&it.file, line)) {
            Some(place) if place.2.contains(&rule) => {}
            Some(place) => place.2.push(rule),
            None if has_room => places.push((&it.file, line, vec![rule])),
            None => _ = others.insert((&it.file, line)),
        }
    }
    let left_out = others.len();
    let mut cited = Vec::new();
    for (index, (file, line, rules)) in places.iter().enumerate() {
        let is_same_file = index > 0 && places[index - 1].0 == *file;
        cited.push(format!("{}:{line} {}", if is_same_file { "" } else { file }, rules.join(" ")));
    }
    cited.extend((left_out > 0).then(|| format!("and {left_out} more")));
    if cited.is_empty() { "Added in review".to_owned() } else { one_line(&cited.join(", ")) }
}

fn quotation(evidence: &Evidence) -> String {
    one_line(&format!("{}:{} {}: {}", evidence.file, evidence.span.start.line, evidence.rule, evidence.text))
}

/// Some builds of PICT stop reading, without a word, at the first other character, even in a comment.
fn in_ascii(text: &str) -> String {
    let spelled = |letter: char| match deviate_model::plain(&letter.to_string()) {
        _ if letter.is_ascii() => letter.to_string(),
        _ if letter.is_whitespace() => " ".to_owned(),
        plain if plain.is_ascii() => plain,
        _ => letter.escape_unicode().to_string(),
    };
    if text.is_ascii() { text.to_owned() } else { text.chars().map(spelled).collect() }
}

/// A line break in a file's name would end the comment.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}'), " ")
}

#[cfg(test)]
mod tests {
    use crate::{Constraint, Draft, Evidence, Kind, Parameter, Rule, Sense, Term, Value};

    fn parameter(name: &str, values: &[(&str, bool)]) -> Parameter {
        let value = |&(name, negative): &(&str, bool)| Value {
            name: name.into(),
            negative,
            sense: Sense::Literal,
            evidence: Vec::new(),
        };
        let (values, (aliases, use_cases, evidence)) = (values.iter().map(value).collect(), Default::default());
        Parameter { name: name.into(), aliases, kind: Kind::Input, confidence: 1.0, values, use_cases, evidence }
    }

    #[test]
    fn values_are_spelled_so_that_pict_reads_them_back() {
        let kinds = ["a, \"b\" | c", "~5", "Air (2)", "<Count>", ""].map(|name| (name, false));
        let term = |name: &str, values: &[&str]| {
            vec![Term { parameter: name.into(), values: values.iter().map(|it| (*it).into()).collect() }]
        };
        let evidence = Evidence { file: "a".into(), span: Default::default(), rule: Rule::Stated, text: String::new() };
        let constraint = Constraint {
            when: term("Kind", &[kinds[0].0]),
            then: term("Count", &["1", "many"]),
            confidence: 1.0,
            evidence,
        };
        let parameters = vec![
            parameter("Count", &[("1", false), ("2", false), ("many", true), ("", true)]),
            parameter("Kind", &kinds),
        ];
        let model = Draft { parameters, constraints: vec![constraint], ..Draft::default() }.to_pict();
        for line in [
            "# Without `~many` and the empty text, which PICT can't compare with numbers.\nCount: 1, 2\n",
            "Kind: a; \"b\" / c, ≈5, Air (2) (1), , <Count> (1)\n",
            r#"IF [Kind] = "a; \"b\" / c" THEN [Count] = 1;"#,
        ] {
            assert!(model.contains(line), "{model}");
        }
    }
}
