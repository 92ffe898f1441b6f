use deviate_screen::DriverError;
use zbus::Message;

use super::{Bus, Reply};

/// Questions that go out together, each with where its answer belongs.
pub(super) struct Round<Subject> {
    questions: Vec<Message>,
    notes: Vec<(usize, Note<Subject>)>,
}

type Note<Subject> = fn(&mut Subject, Reply);

impl<Subject> Round<Subject> {
    pub fn new() -> Self {
        Self { questions: Vec::new(), notes: Vec::new() }
    }

    pub fn add(&mut self, subject: usize, question: Option<Message>, note: Note<Subject>) {
        if let Some(question) = question {
            self.questions.push(question);
            self.notes.push((subject, note));
        }
    }

    pub fn run(self, bus: &mut Bus, subjects: &mut [Subject]) -> Result<(), DriverError> {
        for (reply, (subject, note)) in bus.ask(&self.questions)?.into_iter().zip(self.notes) {
            note(&mut subjects[subject], reply);
        }
        Ok(())
    }
}
