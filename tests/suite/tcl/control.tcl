source [file dirname [info script]]/listening.tcl

proc tcl::mathfunc::quieter {register value steps} {
    if {$register >= 0x48} {return [expr {$value > $steps ? $value - $steps : 0}]}
    if {$register < 0x30 || $register >= 0x40} {return $value}
    lassign [lmap half [list [expr {$value >> 4}] [expr {$value & 15}]] {expr {$half + $steps > 15 ? 15 : $half + $steps}}] high low
    expr {($register >= 0x37 ? $high << 4 : $value & 0xF0) | $low}
}

proc expect_silence {count} {
    for {} {$count > 0} {incr count -1} {
        frames 1
        expect {[is_silent]}
    }
}

test -cold "a pause is silent, and the song goes on from where it was" {
    follow_song
    call music.pause
    set paused_at $::song_frame
    expect_silence 40
    expect {$::song_frame == $paused_at && [byte music.is_playing]}
    call music.resume
    frames 1
    expect_chips 100
    expect_eq $::song_frame [expr {$paused_at + 100}]
}

test -cold "the master volume turns every channel down, and 0 is silence" {
    follow_song
    foreach volume {12 3 15} {
        call music.set_volume a $volume
        expect_chips 45 "quieter(\$register, \$value, 15 - $volume)"
    }
    call music.set_volume a 0
    expect_silence 45
    call music.set_volume a 15
    expect_chips 45
}

test -cold "a muted channel is silent, the others play, and it comes back" {
    follow_song
    foreach {channel registers key mask} {2 {18 34 50} 34 0x10 music.PSG_B {66 67 73} 73 0x1F music.DRUMS 14 14 0x1F} {
        call music.mute a $channel
        for {set frame 0} {$frame < 45} {incr frame} {
            expect_chips 1 "\$register in {$registers} ? {any} : \$value"
            expect_eq [expr {[chip_register $key] & $mask}] 0 "the key of channel $channel"
        }
        call music.unmute a $channel
        expect_chips 25
    }
}

test -cold "a fade goes down step by step and ends the song, and the next song is loud again" {
    follow_song
    call fade.to_silence a 20
    frames 13
    for {set step 0} {$step < 15} {incr step} {
        expect_chips 5 "quieter(\$register, \$value, $step)"
        frames 15
    }
    frames 20
    expect {![byte music.is_playing]}
    expect_silence 20
    call music.restart
    array unset ::wanted
    set ::song_frame 0
    expect_chips 60
}

test -cold "a fade in starts at the quietest and ends at the master volume" {
    follow_song
    call music.set_volume a 13
    call fade.from_silence a 4
    expect_chips 2 {quieter($register, $value, 15)}
    frames 80
    expect_chips 40 {quieter($register, $value, 2)}
}

test "stopping leaves no note hanging, on whichever frame" {
    foreach wait {1 7 18 33} {
        frames $wait
        call music.stop
        expect_silence 3
        call music.restart
    }
}

test "the next song has none of the last one's notes, gives its cue once and stops by itself" {
    frames 30
    call music.play hl songs.jingle
    set cues {}
    for {set frame 0} {[byte music.is_playing]} {incr frame} {
        frames 1
        set cue [dict get [call music.take_cue] a]
        if {$cue} {lappend cues $frame $cue}
        foreach register {0x21 0x22 0x23 0x24 0x25 0x0E 0x48 0x49 0x4A} {expect_eq [expr {[chip_register $register] & 0x1F}] 0}
    }
    # Rows last 0.12 s.
    expect_eq $cues {14 9}
    expect_silence 10
}
