//! The trials as a form's fields and the constraints between them.

use std::collections::BTreeMap;

use deviate_derive::form::{Field, Form, Limits, SKIP, Shape, name_for};
use deviate_derive::{Constraint, Evidence, Kind, Parameter, Rule, Sense, Term, Value};
use deviate_document::{Passage, Place};
use deviate_flow::{Flow, Step, UNIQUE};

use crate::Survey;
use crate::dependence::Dependence;
use crate::record::Trial;
use crate::slot::{Origin, tick};

impl Survey<'_> {
    /// There is a field for each that has a step or would get one, in the order of those steps.
    pub fn form(&self) -> Form {
        let steps = || self.task.flow.steps().map(|(_, step)| step);
        let read = steps().filter_map(|step| if let Step::Read(_, name) = step { Some(name.clone()) } else { None });
        let mut taken: Vec<String> = steps().flat_map(Step::variables).chain(read).chain([UNIQUE.to_owned()]).collect();
        let (sound, mut fields) = (self.sound(), BTreeMap::new());
        for slot in self.plan.order() {
            let mark = &self.plan.slots[slot].mark;
            let hide = |text: &str| self.task.setup.secrets.scrub(text);
            let is_shared = self.plan.slots.iter().filter(|other| other.mark.label == mark.label).count() > 1;
            let label = if is_shared { format!("{} {}", mark.context, mark.label) } else { mark.label.clone() };
            let name = name_for(&hide(&label), &taken);
            taken.push(name.clone());
            fields.insert(slot, self.field(slot, name, &sound));
        }
        let dependences = self.plan.order().map(|slot| Dependence::of(slot, &self.plan, &sound));
        let constraints = dependences.flat_map(|dependence| self.constraints(&dependence, &fields)).collect();
        Form { fields: self.plan.order().filter_map(|slot| fields.remove(&slot)).collect(), constraints }
    }

    /// `form` is [`Self::form`].
    pub(crate) fn field_of<'form>(&self, slot: usize, form: &'form Form) -> Option<&'form Field> {
        form.fields.get(self.plan.order().position(|other| other == slot)?)
    }

    /// A box that the flow ticks and can't go on without, as for terms and conditions.
    pub(crate) fn is_demanded(&self, slot: usize, value: &str) -> bool {
        self.plan.slots[slot].origin == Origin::Flow(tick(true)) && value == tick(false) && self.is_refused(slot, value)
    }

    fn field(&self, slot: usize, name: String, sound: &[&Trial]) -> Field {
        let offers = || sound.iter().filter_map(|trial| trial.seen.get(&slot)).map(|seen| &seen.offer);
        let mut shape = offers().find_map(|offer| offer.shape.clone()).unwrap_or(Shape::Text(Limits::default()));
        if let Shape::List(all) = &mut shape {
            let lists =
                offers().filter_map(|it| if let Some(Shape::List(options)) = &it.shape { Some(options) } else { None });
            for option in lists.flatten() {
                all.extend((!all.contains(option)).then(|| option.clone()));
            }
        }
        let shows_refusals = self.shows_refusals(slot);
        let valid = || offers().flat_map(|offer| &offer.valid);
        let demanded = valid().filter(|value| self.is_demanded(slot, value));
        let negative = offers().flat_map(|offer| &offer.negative).chain(demanded).filter(|_| shows_refusals);
        let kept = valid()
            .filter(|value| self.is_kept(slot, value) || self.is_promised(slot, value))
            .map(|value| (value, false));

        let mut values: Vec<Value> = Vec::new();
        for (value, negative) in kept.chain(negative.map(|value| (value, true))) {
            let rule = match shape {
                _ if values.is_empty() || value == SKIP => Rule::Usual,
                Shape::Text(_) => Rule::Boundary,
                _ => Rule::FormChoice,
            };
            if values.iter().all(|known| known.name.to_lowercase() != value.to_lowercase()) {
                let evidence = vec![self.evidence(slot, rule)];
                values.push(Value { name: value.clone(), negative, sense: Sense::Literal, evidence });
            }
        }
        let evidence = vec![self.evidence(slot, Rule::FormField)];
        let aliases = Some(evidence[0].text.clone()).filter(|label| *label != name).into_iter().collect();
        let use_cases = Vec::new();
        let parameter = Parameter { name, aliases, kind: Kind::Input, confidence: 1.0, values, use_cases, evidence };
        let mut shapes_seen = Vec::new();
        for seen in offers().filter_map(|it| it.shape.as_ref()).filter(|_| !self.plan.slots[slot].is_restless) {
            shapes_seen.extend((!shapes_seen.contains(seen)).then(|| seen.clone()));
        }
        Field { parameter, shape, shows_refusals, shapes_seen, documented: Vec::new() }
    }

    /// The field's label, at the flow's line that sets it or that its step comes before.
    fn evidence(&self, slot: usize, rule: Rule) -> Evidence {
        let slot = &self.plan.slots[slot];
        let line = Flow::source_lines(self.task.text).nth(slot.line - 1).unwrap_or_default();
        let span = Passage::new(line, Place { line: slot.line, column: 1 }).trimmed().span();
        let text = self.task.setup.secrets.scrub(&slot.mark.label);
        Evidence { file: self.task.script.source.clone(), span, rule, text }
    }

    /// Cases that differ only in their last controller and allow the same are one constraint.
    fn constraints(&self, dependence: &Dependence, fields: &BTreeMap<usize, Field>) -> Vec<Constraint> {
        let parameter = |slot: usize| &fields[&slot].parameter;
        let has = |slot: usize, name: &str| parameter(slot).values.iter().any(|it| it.name == name && !it.negative);
        let own = parameter(dependence.slot);
        let mut constraints: Vec<Constraint> = Vec::new();
        for (case, trial) in &dependence.cases {
            let term = |(slot, value): (&usize, &Option<&str>)| {
                let value = value.filter(|value| has(*slot, value))?;
                Some(Term { parameter: parameter(*slot).name.clone(), values: vec![value.to_owned()] })
            };
            let when: Option<Vec<Term>> = dependence.controllers.iter().zip(case).map(term).collect();
            let (Some(mut when), Some(offer)) = (when, dependence.offer_in(trial)) else { continue };
            let is_offered = |value: &&Value| {
                let is_demanded = self.is_demanded(dependence.slot, &value.name);
                if value.negative && !is_demanded { &offer.negative } else { &offer.valid }.contains(&value.name)
            };
            let values: Vec<String> = own.values.iter().filter(is_offered).map(|it| it.name.clone()).collect();
            let Some(last) = when.pop().filter(|_| (1..own.values.len()).contains(&values.len())) else { continue };
            let then = vec![Term { parameter: own.name.clone(), values }];
            match constraints.iter_mut().find(|it| it.then == then && it.when[..when.len()] == when) {
                Some(known) => known.when[when.len()].values.extend(last.values),
                None => {
                    let text = format!("what \"{}\" offers here", own.evidence[0].text);
                    let evidence = Evidence { text, ..self.evidence(dependence.slot, Rule::Structural) };
                    when.push(last);
                    constraints.push(Constraint { when, then, confidence: 1.0, evidence });
                }
            }
        }
        let narrows = |term: &Term| {
            let all = fields.values().map(|field| &field.parameter).filter(|it| it.name == term.parameter);
            all.flat_map(|it| &it.values).any(|value| !value.negative && !term.values.contains(&value.name))
        };
        constraints.iter_mut().for_each(|constraint| constraint.when.retain(narrows));
        constraints
    }
}
