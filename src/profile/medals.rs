//! Decides which medals a run has earned, and what the player's medals have unlocked.

use super::Progress;
use crate::content::{Campaign, Medal, Reward};
use crate::sim::{Outcome, RunReport};

/// Returns whether a run from the start of the medal's stage has earned it.
pub fn is_earned(medal: &Medal, report: &RunReport) -> bool {
    report.outcome == Some(Outcome::Cleared)
        && medal.flag.as_ref().is_none_or(|flag| report.flags.contains(flag))
        && medal.links.is_none_or(|least| report.links >= least.0)
        && medal.perfect_swaps.is_none_or(|least| report.perfect_swaps >= least.0)
        && medal.most_hits.is_none_or(|most| report.hits <= most.0)
}

/// Says how near a run came to a medal that counts something, as in "9 / 12".
pub fn tally(medal: &Medal, report: &RunReport) -> Option<String> {
    let links = medal.links.map(|least| format!("{} / {}", report.links, least.0));
    let swaps = medal.perfect_swaps.map(|least| format!("{} / {}", report.perfect_swaps, least.0));
    let plural = if report.hits == 1 { "" } else { "s" };
    let hits = medal.most_hits.map(|_| format!("{} hit{plural}", report.hits));
    links.or(swaps).or(hits)
}

/// Counts the medals of `campaign` that the player has.
pub fn count_earned(campaign: &Campaign, progress: &Progress) -> usize {
    let medals =
        campaign.stages.iter().flat_map(|stage| stage.medals.iter().map(move |it| (stage, it)));
    medals.filter(|(stage, medal)| progress.has_medal(&stage.id, &medal.name)).count()
}

/// Returns how many medals in all `reward` takes, if the player does not have that many yet.
pub fn medals_to_unlock(
    reward: &Reward,
    campaign: &Campaign,
    progress: &Progress,
) -> Option<usize> {
    let unlock = campaign.unlocks.iter().find(|unlock| unlock.reward == *reward)?;
    (count_earned(campaign, progress) < unlock.medal_count).then_some(unlock.medal_count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::format::WholeNumber;
    use crate::content::load_campaign;
    use crate::testing::builtin_library;

    #[test]
    fn a_medal_needs_a_clear_that_meets_all_of_its_keys() {
        let medal = Medal {
            flag: Some("secret".to_owned()),
            links: Some(WholeNumber(3)),
            perfect_swaps: Some(WholeNumber(2)),
            most_hits: Some(WholeNumber(1)),
            ..Medal::default()
        };
        let enough = RunReport {
            outcome: Some(Outcome::Cleared),
            flags: vec!["secret".to_owned()],
            links: 3,
            perfect_swaps: 2,
            hits: 1,
            ..RunReport::default()
        };
        assert!(is_earned(&medal, &enough));
        for short in [
            RunReport { outcome: Some(Outcome::Destroyed), ..enough.clone() },
            RunReport { flags: Vec::new(), ..enough.clone() },
            RunReport { links: 2, ..enough.clone() },
            RunReport { perfect_swaps: 1, ..enough.clone() },
            RunReport { hits: 2, ..enough.clone() },
        ] {
            assert!(!is_earned(&medal, &short), "{short:?}");
        }
    }

    #[test]
    fn each_reward_unlocks_with_the_medal_that_it_asks_for() {
        let campaign = load_campaign(&builtin_library()).unwrap();
        let mut progress = Progress::default();
        let locked_count = |progress: &Progress| {
            campaign
                .unlocks
                .iter()
                .filter_map(|it| medals_to_unlock(&it.reward, &campaign, progress))
                .count()
        };
        assert!(campaign.unlocks.len() >= 4 && locked_count(&progress) == campaign.unlocks.len());

        for stage in &campaign.stages {
            for medal in &stage.medals {
                progress.add_medal(&stage.id, &medal.name);
                let count = count_earned(&campaign, &progress);
                let still_locked = campaign.unlocks.iter().filter(|it| it.medal_count > count);
                assert_eq!(locked_count(&progress), still_locked.count());
            }
        }
        assert_eq!((count_earned(&campaign, &progress), locked_count(&progress)), (18, 0));
    }
}
