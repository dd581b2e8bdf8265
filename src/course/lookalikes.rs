//! Finds the absent students whom a stranger may be, without comparing every pair.

use std::collections::{BTreeSet, HashMap};

/// A shorter ID is one typing error away from too many others.
const SHORTEST_ID: usize = 5;
/// No real ID or name is longer, and the work grows with the square of the length.
const LONGEST: usize = 200;

pub struct Lookalikes {
    /// Each one's ID and name.
    people: Vec<(String, Option<String>)>,
    /// Two IDs that are one typing error apart are equal once each has lost at most one character.
    by_shortened_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_word: HashMap<String, Vec<usize>>,
    name_lengths: BTreeSet<usize>,
}

fn words(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).map(str::to_lowercase)
}

fn shortened(id: &str) -> impl Iterator<Item = String> {
    let without_one =
        id.char_indices().take(LONGEST).map(|(at, c)| format!("{}{}", &id[..at], &id[at + c.len_utf8()..]));
    without_one.chain([id.to_owned()])
}

impl Lookalikes {
    pub fn among(people: Vec<(String, Option<String>)>) -> Self {
        let (mut by_shortened_id, mut by_name) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for (index, (id, name)) in people.iter().enumerate() {
            name.iter().flat_map(|name| words(name)).for_each(|word| by_word.entry(word).or_default().push(index));
            shortened(id).for_each(|key| by_shortened_id.entry(key).or_default().push(index));
            name.iter().for_each(|name| by_name.entry(name.clone()).or_default().push(index));
        }
        Self { name_lengths: by_name.keys().map(String::len).collect(), people, by_shortened_id, by_name, by_word }
    }

    pub fn sharing_a_word_with(&self, name: &str) -> BTreeSet<usize> {
        words(name).filter_map(|word| self.by_word.get(&word)).flatten().copied().collect()
    }

    /// Those with the same name, or an ID one typing error away. In a class numbered in order many IDs are that near,
    /// so a known name that differs rules it out.
    pub fn of(&self, id: &str, name: Option<&str>) -> BTreeSet<usize> {
        let near = shortened(id).filter(|_| id.len() >= SHORTEST_ID).filter_map(|key| self.by_shortened_id.get(&key));
        let by_id = near.flatten().filter(|&&other| {
            let (other_id, other_name) = &self.people[other];
            (name.is_none() || other_name.is_none()) && strsim::damerau_levenshtein(id, other_id) == 1
        });
        let name = name.unwrap_or_default();
        let parts = (0..name.len().min(LONGEST))
            .flat_map(|start| self.name_lengths.iter().filter_map(move |length| name.get(start..start + length)));
        by_id.chain(parts.filter_map(|part| self.by_name.get(part)).flatten()).copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn it_finds_what_comparing_every_pair_would(ids in prop::collection::vec("[12]{5,6}", 1..20), id in "[12]{5,6}") {
            let near = (0..ids.len()).filter(|&other| strsim::damerau_levenshtein(&id, &ids[other]) == 1).collect();
            prop_assert_eq!(Lookalikes::among(ids.iter().map(|id| (id.clone(), None)).collect()).of(&id, None), near);
        }
    }
}
