# Each note is a name and a figure.
source [file dirname [info script]]/common.tcl
source [file dirname [info script]]/crowd.tcl

test "a box" {
    set means [box_means]
    note "box_least_mean [tcl::mathfunc::min {*}$means]"
    note "box_mean [tcl::mathfunc::max {*}$means]"
    set worst 0
    # From every free place of a part of the level that has walls, gaps and corners, each way.
    for {set y 8} {$y < 80} {incr y} {
        for {set x 8} {$x < 72} {incr x} {
            debug write_block memory [address walker] [binary format ss $x $y]
            if {$x % 8 > 1 && $x % 8 < 7 || $y % 8 > 1 && $y % 8 < 7} continue
            if {!([dict get [call box.is_free_at ix walker de 0] f] & 1)} continue
            foreach {across down} {1 1 1 -1 -1 1 -1 -1} {
                debug write_block memory [address walker] [binary format ss $x $y]
                set cycles [dict get [call box.move ix walker d $across e $down] cycles]
                if {$cycles > $worst} {set worst $cycles}
            }
        }
    }
    note "box_worst $worst"
}

test "a screen" {
    call screen.hide
    call level.load hl levels.distinct
    # The number of interrupts in it depends on when it starts, so each try waits a little longer first.
    set times [lmap turns {1 500 1000 1500 2000 2500 3000 3500} {
        wait_for frame.wait
        call delay bc $turns
        dict get [call level.draw] cycles
    }]
    note "screen_cycles [lindex [lsort -integer $times] end]"
}

# From the Z80's taking the interrupt to its return, while the drive's motor is timed and after it has stopped.
test "the interrupt" {
    set ::worst 0
    whenever bios.KEYINT {
        set ::start [cycles]
        set back [peek16 [reg sp]]
        if {![info exists ::watched($back)]} {
            set ::watched($back) [whenever $back {
                set ACKNOWLEDGE 14
                if {$::start && [cycles] - $::start + $ACKNOWLEDGE > $::worst} {set ::worst [expr {[cycles] - $::start + $ACKNOWLEDGE}]}
                set ::start 0
            }]
        }
    }
    frames 300
    note "interrupt_worst $::worst"
}

foreach sprite {bat crab} {
    test "a crowd of the $sprite" [list apply {sprite {
        for {set count 32} {![fits_every_seed $sprite $count]} {incr count -1} {}
        note "most_$sprite $count"
    }} $sprite]
}

test "a crowd while scrolling" {
    call level.load hl levels.tall
    call level.draw
    set_byte is_scrolling 1
    for {set count 32} {![fits_every_seed bat $count]} {incr count -1} {}
    note "most_scrolling $count"
}
