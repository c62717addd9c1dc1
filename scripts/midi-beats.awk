# Reads a MIDI file as `midicsv` prints it, sorted by tick, and prints the time in seconds of each
# beat from its first note to its last, and ",1" after it if it starts a bar of four. It prints nothing if under half of the notes fall on an
# eighth note: such a piece was played freely, and its file's tempo is not the music's.

BEGIN {
    FS = ", *"
    seconds_a_beat = 0.5
    next_beat_tick = 0
    is_in_four = 1
}

$3 == "Header" { ticks_a_beat = $6 }

$3 == "Time_signature" && ($4 != 4 || $5 != 2) { is_in_four = 0 }

function seconds_at(tick) {
    return tempo_seconds + (tick - tempo_tick) / ticks_a_beat * seconds_a_beat
}

$3 == "Tempo" || ($3 == "Note_on_c" && $6 > 0) {
    for (; next_beat_tick < $2; next_beat_tick += ticks_a_beat) {
        if (!notes) continue
        starts_bar[count + 0] = next_beat_tick % (4 * ticks_a_beat) == 0
        beats[count++] = seconds_at(next_beat_tick)
    }
    if ($3 == "Tempo") {
        tempo_seconds = seconds_at($2)
        tempo_tick = $2
        seconds_a_beat = $4 / 1e6
    } else {
        notes++
        beats_before_last_note = count
        eighths = 2 * $2 / ticks_a_beat
        error = eighths - int(eighths + 0.5)
        if (error > -0.06 && error < 0.06) notes_on_grid++
    }
}

END {
    if (notes_on_grid < notes / 2) exit
    for (i = 0; i < beats_before_last_note; i++) {
        printf "%.4f,%d\n", beats[i], is_in_four && starts_bar[i]
    }
}
