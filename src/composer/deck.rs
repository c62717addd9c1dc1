//! Makes the composer's random choices.

use std::collections::BTreeMap;

/// Deals names so that each comes up once before any comes up again.
///
/// The order is given by a hash of the seed and the name. Unlike a shuffle, that stays the same for
/// the other names when one is taken out, as it is if the solver could not fly it.
pub struct Deck {
    seed: u64,
    times_dealt: BTreeMap<String, u32>,
}

impl Deck {
    pub fn new(seed: u64) -> Self {
        Self { seed, times_dealt: BTreeMap::new() }
    }

    pub fn deal<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let order = |name: &&str| (self.times_dealt.get(*name).copied(), self.hash(name));
        let name = names.into_iter().min_by_key(order)?;
        *self.times_dealt.entry(name.to_owned()).or_default() += 1;
        Some(name)
    }

    /// Returns the same answer whenever it is asked the same question.
    pub fn flip_coin(&self, question: &str) -> bool {
        self.hash(question) >> 63 == 1
    }

    fn hash(&self, name: &str) -> u64 {
        // The multiplications and shifts are those of SplitMix64.
        let mut bits = self.seed ^ u64::from(crc32fast::hash(name.as_bytes()));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}
