//! The result of a run, as a replay stores it.
//!
//! These types are stored as JSON, so the names of their fields are part of the format. A field
//! that an older replay lacks is read as its default. `sim::RunReport` explains the fields.

use serde::{Deserialize, Serialize};

use super::OutcomeV1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportV1 {
    pub outcome: Option<OutcomeV1>,
    pub ticks: u32,
    pub beat: f64,
    pub score: u64,
    pub breakdown: ScoreBreakdownV1,
    pub hits: u32,
    pub kills: u32,
    pub targets: u32,
    pub phases: u32,
    pub near_misses: u32,
    pub best_chain: u32,
    pub shield: u32,
    pub charge: u32,
    pub rank: Option<RankV1>,
    pub checksum: String,
    pub links: u32,
    pub perfect_swaps: u32,
    pub checkpoints: u32,
    pub gun: u32,
    pub par: Option<u64>,
    pub flags: Vec<String>,
    pub points_left: ScoreBreakdownV1,
}

/// The run's points, by where they came from.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreBreakdownV1 {
    pub enemies: u64,
    pub boss: u64,
    pub obstacles: u64,
    pub phases: u64,
    pub near_misses: u64,
    pub late_swaps: u64,
    pub formations: u64,
    pub gems: u64,
    pub clear: u64,
    pub links: u64,
    pub perfect_swaps: u64,
    pub boss_time: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RankV1 {
    S,
    A,
    B,
    C,
}
