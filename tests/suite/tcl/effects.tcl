source [file dirname [info script]]/listening.tcl

proc period {channel} {expr {[chip_register [expr {0x40 + 2 * $channel}]] | [chip_register [expr {0x41 + 2 * $channel}]] << 8}}
proc is_refused {effect} {expr {[dict get [call effect.play hl effects.$effect] f] & 1}}

test -cold "a PSG effect takes its channel, and gives it back to the song" {
    follow_song
    expect {![is_refused coin]}
    frames 1
    foreach period {112 112 112 56 56 56} {
        expect_chips 1 {$register in {68 69 74 71} ? {any} : $value}
        expect_eq [list [period 2] [chip_register 0x4A]] [list $period 12]
        expect_eq [chip_register 0x47] [expr {$::wanted(71) & ~0x24 | 0x20}] "the mixer"
    }
    expect_chips 60
}

test -cold "an ayFX effect plays frame by frame" {
    follow_song
    call effect.play hl effects.second
    frames 2
    expect_eq [list [period 0] [chip_register 0x48] [expr {[chip_register 0x47] & 9}]] {308 13 8}
    frames 1
    expect_eq [list [period 0] [chip_register 0x48] [expr {[chip_register 0x47] & 9}] [chip_register 0x46]] {308 11 0 7}
    expect_chips 40
}

test -cold "a module's effect borrows an OPLL voice, which rejoins the song" {
    follow_song
    call effect.play hl effects.chime
    frames 1
    set pitches {}
    for {set frame 0} {$frame < 14} {incr frame} {
        expect_chips 1 {$register in {21 37 53} ? {any} : $value}
        expect {[chip_register 0x35] >> 4 == 12 && [chip_register 0x25] & 0x10}
        dict set pitches [expr {(([chip_register 0x25] & 1) << 8 | [chip_register 0x15]) * 49716 << ([chip_register 0x25] >> 1 & 7) >> 19}] 1
    }
    lassign [dict keys $pitches] low high
    expect {[dict size $pitches] == 2 && abs($low - 1046) < 6 && abs($high - 1567) < 9}
    frames 2
    expect_chips 60
}

test "an effect gives way only to one of at least its priority" {
    expect {![is_refused coin] && ![is_refused blast] && [is_refused coin] && ![is_refused blast] && ![is_refused second]}
    frames 33
    expect {![is_refused coin]}
}

test "an effect goes on through a pause and a stop, and leaves silence" {
    foreach routine {music.pause music.stop} {
        call effect.play hl effects.blast
        frames 3
        call $routine
        frames 3
        expect {[chip_register 0x4A] > 10 && ([chip_register 0x47] & 0x24) == 4 && [chip_register 0x46] > 4}
        frames 30
        expect {[is_silent]}
    }
    call effect.play hl effects.chime
    frames 3
    call effect.stop_all
    expect {[is_silent]}
}
