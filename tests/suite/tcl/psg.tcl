source [file dirname [info script]]/listening.tcl

test -cold "an effect keeps its channel and the noise from the song, and gives them back" {
    follow_song
    call effect.play hl effects.blast
    frames 2
    set periods {}
    for {set frame 0} {$frame < 27} {incr frame} {
        expect_chips 1 {$register in {68 69 70 71 74} ? {any} : $value}
        expect_eq [expr {[chip_register 0x47] & 0x3F}] [expr {$::wanted(71) & 0x1B | 4}] "the mixer"
        lappend periods [chip_register 0x46]
    }
    expect {$periods eq [lsort -integer $periods] && [lindex $periods 0] >= 4}
    frames 2
    expect_chips 200
}

test -cold "a pause is silent, and the volume and a fade turn it down" {
    follow_song
    call music.pause
    frames 5
    expect {[is_silent]}
    call music.resume
    frames 1
    expect_chips 40
    call music.set_volume a 12
    expect_chips 100 {$register >= 0x48 ? max($value - 3, 0) : $value}
    call fade.to_silence a 2
    frames 40
    expect {[is_silent] && ![byte music.is_playing]}
}

test "the next song gives its cue and stops by itself" {
    call music.play hl songs.jingle
    frames 16
    expect {[dict get [call music.take_cue] a] == 9 && ![is_silent]}
    frames 20
    expect {[is_silent] && ![byte music.is_playing]}
}
