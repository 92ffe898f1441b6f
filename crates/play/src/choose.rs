//! `select`: picks an entry of a list, a combo box or a radio group.

use deviate_screen::{Action, Role, Widget, tidy};

use crate::{Player, Stop};

/// The one entry that a label names: a whole match before a part, and letter case only to break a tie.
fn pick(entries: &[String], label: &str) -> Option<usize> {
    let label = tidy(label);
    let lowercase = label.to_lowercase();
    let those = |is_match: &dyn Fn(String) -> bool| {
        (0..entries.len()).filter(|&index| is_match(tidy(&entries[index]))).collect()
    };
    let tiers: [Vec<usize>; 4] = [
        those(&|entry| entry == label),
        those(&|entry| entry.to_lowercase() == lowercase),
        those(&|entry| with_stand_ins(&entry.to_lowercase()) == with_stand_ins(&lowercase)),
        those(&|entry| entry.to_lowercase().contains(&lowercase)),
    ];
    // A country list may repeat its favourites at the top, and either one is the same choice.
    let best = tiers.into_iter().find(|tier| !tier.is_empty())?;
    best.iter().all(|&index| entries[index] == entries[best[0]]).then(|| best[0])
}

/// A model's value can't hold a comma or a bar, or start with a tilde, so it has these in their places.
fn with_stand_ins(label: &str) -> String {
    label.replace(',', ";").replace('|', "/").replace('~', "≈")
}

/// "Pickup (free)" is still Pickup, but "Extra Large" is not Large, and 10 is not 0.
fn is_another_value(entry: &str, label: &str) -> bool {
    let [entry, label] = [entry, label].map(|text| with_stand_ins(&tidy(text).to_lowercase()) + " ");
    entry.contains(label.trim_end()) && !entry.starts_with(&label)
}

fn with_value(list: &Widget, value: &str) -> Option<usize> {
    list.option_values.iter().position(|own| own == value)
}

impl Player<'_> {
    /// Chrome's Recorder notes a pick as it does typed text, by the entry's value.
    pub(crate) fn fill_list(&mut self, index: usize, value: &str) -> Result<(), Stop> {
        let list = &self.screen.widgets[index];
        match with_value(list, value) {
            Some(option) => self.send(&Action::Choose(list.id, option)),
            None => self.select(index, value),
        }
    }

    pub(crate) fn select(&mut self, index: usize, label: &str) -> Result<(), Stop> {
        let widget = self.screen.widgets[index].clone();
        if let Some(options) = &widget.options {
            let by_value =
                with_value(&widget, label).filter(|_| !self.gives_bad_value && pick(options, label).is_none());
            let option = by_value.map_or_else(|| self.choose(options, label), Ok)?;
            return self.send(&Action::Choose(widget.id, option));
        }
        if widget.role == Role::RADIO {
            self.accept_entry(widget.label(), label)?;
            return self.tick(index, true);
        }
        let mut choices = self.choices(self.screen.descendants(index));
        if widget.role == Role::COMBOBOX && pick(&choices.1, label).is_none() {
            // Its list exists only while it is open, and often somewhere else on the page.
            let (in_view, labels) = self.choices(0..self.screen.widgets.len());
            let are_anothers = !widget.focused && pick(&labels, label).is_none();
            if are_anothers || in_view.iter().all(|&choice| self.screen.widgets[choice].role != Role::OPTION) {
                self.send(&Action::Click(widget.id))?;
            }
            choices = self.choices(0..self.screen.widgets.len());
            if widget.field.is_some() && !widget.read_only && pick(&choices.1, label).is_none() {
                self.send(&Action::Fill(widget.id, label.to_owned()))?;
                choices = self.choices(0..self.screen.widgets.len());
            }
        }
        let chosen = choices.0[self.choose(&choices.1, label)?];
        match self.screen.widgets[chosen].checked {
            Some(_) => self.tick(chosen, true),
            None => self.send(&Action::Click(self.screen.widgets[chosen].id)),
        }
    }

    fn choose(&mut self, entries: &[String], label: &str) -> Result<usize, Stop> {
        let chosen = pick(entries, label).ok_or_else(|| self.no_such_choice(label, entries))?;
        self.accept_entry(&entries[chosen], label).map(|()| chosen)
    }

    /// A good value in place of a bad one would look like bad input that the app accepts.
    fn accept_entry(&mut self, entry: &str, label: &str) -> Result<(), Stop> {
        if is_another_value(entry, label) {
            if self.gives_bad_value {
                return Err(self.no_such_choice(label, &[entry.to_owned()]));
            }
            self.loose_choices.push((label.to_owned(), entry.to_owned()));
        }
        Ok(())
    }

    /// The options and radio buttons among some widgets, with their labels.
    fn choices(&self, among: std::ops::Range<usize>) -> (Vec<usize>, Vec<String>) {
        let is_choice = |&index: &usize| matches!(self.screen.widgets[index].role, Role::OPTION | Role::RADIO);
        among.filter(is_choice).map(|index| (index, self.screen.widgets[index].label().to_owned())).unzip()
    }

    fn no_such_choice(&self, label: &str, entries: &[String]) -> Stop {
        let listed: Vec<String> =
            entries.iter().take(30).map(|entry| format!("  {}", self.setup.secrets.template(entry))).collect();
        self.stuck(
            format!("there is no single choice \"{label}\""),
            format!("The choices are:\n{}", listed.join("\n")),
            None,
        )
    }
}
