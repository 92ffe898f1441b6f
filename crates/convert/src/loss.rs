/// Something that a conversion left out, or could only come close to. The output says so too, in a comment.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Loss {
    /// A line of the flow, whether that was read or written.
    pub line: usize,
    pub message: String,
}
