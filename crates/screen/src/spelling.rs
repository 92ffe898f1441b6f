/// The known word that `typed` is most likely a slip for.
pub fn closest_word<'known>(typed: &str, known: impl IntoIterator<Item = &'known str>) -> Option<&'known str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(&typed, &word.to_lowercase()), word))
        .filter(|(distance, word)| *distance <= word.len().div_ceil(3))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, word)| word)
}
