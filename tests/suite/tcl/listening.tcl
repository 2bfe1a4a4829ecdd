# Compares what the chips are told with what the converter says.

# Starts to record the sound at the first frame of the song.
proc begin_song {} {
    wait_for music.set_gate 60
    record_sound written
    frames 1
    set ::written {}
    set ::first_frame [word frame.count]
}

proc expect_song {count} {
    for {} {$count > 0} {incr count -1} {
        set frame [expr {[word frame.count] - $::first_frame}]
        frames 1
        expect_eq $::written [lindex $::given(writes) $frame] "frame $frame of the song"
        set ::written {}
    }
}

# Adds the cycles of each `music.tick` to the list ::costs.
proc record_costs {} {
    set ::costs {}
    whenever music.tick {
        set caller [peek16 [reg sp]]
        if {![info exists ::tick_callers($caller)]} {
            set ::tick_callers($caller) [whenever $caller {if {$::tick_start > 0} {lappend ::costs [expr {[cycles] - $::tick_start + 18}]; set ::tick_start -1}}]
        }
        set ::tick_start [cycles]
    }
}

proc chip_register {register} {
    expr {$register < 0x40 ? [opll_register $register] : [debug read "PSG regs" [expr {$register - 0x40}]]}
}

# Follows the song in ::wanted, by register, as if nothing held it back. Returns after its first frames.
proc follow_song {} {
    begin_song
    set ::song_frame 0
    whenever song.tick {
        if {[byte song.tick] == 0} {
            array set ::wanted [lindex $::given(writes) $::song_frame]
            incr ::song_frame
        }
    }
    frames 30
}

# For some frames, each of the song's registers must hold what `expected` makes of `register` and `value`.
proc expect_chips {count {expected {$value}}} {
    for {} {$count > 0} {incr count -1} {
        frames 1
        foreach {register value} [array get ::wanted] {
            set wanted [expr $expected]
            # Drums that were struck while they were held back are not struck later.
            set heard [expr {$register == 0x0E ? 0x20 : 0xFF}]
            if {$wanted ne "any"} {expect_eq [expr {[chip_register $register] & $heard}] [expr {$wanted & $heard}] "register [format %02X $register]"}
        }
    }
}
