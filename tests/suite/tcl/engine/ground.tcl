source [file dirname [info script]]/common.tcl

set cell [address level.CELL_SIZE]
set FLOOR [expr {6 * $cell}]

proc feet {} {expr {[signed thing.y] + [byte thing.height]}}
proc is_standing {} {expr {([byte thing.hits] & [address box.HIT_DOWN]) != 0}}

proc step {{count 1}} {
    for {} {$count > 0} {incr count -1} {call platform_frame}
}

proc stand {x feet {width 6}} {
    debug write_block memory [address thing] [binary format ssccsscc $x [expr {$feet - 12}] $width 12 0 0 0 255]
    set_word pace 0
    step 2
}

proc add_lift_at {x y} {
    call add_lift
    put actor.pool $x $y
    return [address actor.pool]
}

test "at any speed a body goes over the hills and back, on the ground in every frame" {
    foreach pace {0x60 0x100 0x280 0x800} {
        stand $::cell $::FLOOR
        foreach {way end} [list 1 [expr {17 * $::cell}] -1 [expr {2 * $::cell}]] {
            set_word pace [expr {$way * $pace}]
            set highest $::FLOOR
            while {$way * ([signed thing.x] - $end) < 0} {
                step
                expect_eq [byte thing.hits] [address box.HIT_DOWN] "the hits at [position thing]"
                set highest [expr {min($highest, [feet])}]
            }
            expect_eq [list $highest [feet]] [list [expr {4 * $::cell}] $::FLOOR]
        }
    }
}

test "a body that patrols without gravity follows a slope, and does not take it for a ledge" {
    stand [expr {2 * $::cell}] $::FLOOR
    debug write_block memory [address thing.speed_x] [binary format ss 0x100 0]
    while {![asks body.is_at_ledge ix thing]} {
        call body.bounce ix thing
        expect {![asks box.is_free_at ix thing de 1] && [asks box.is_free_at ix thing de 0]}
    }
    expect_eq [list [expr {[signed thing.x] + 6}] [feet]] [list [expr {18 * $::cell}] $::FLOOR]
}

test "a body that is put inside a slope comes out on top" {
    stand [expr {4 * $::cell + 1}] [expr {$::FLOOR - 1}]
    expect_eq [list [feet] [is_standing] [byte box.kind_down]] [list [expr {$::FLOOR - 7}] 1 [address slope.KIND]]
}

test "a lift takes its rider along a path and back, and lets it jump off" {
    set left [expr {30 * $::cell}]
    set lift [add_lift_at $left 40]
    call path.start ix $lift a 1
    call lift.start ix $lift de 0xC0
    stand [expr {$left + 4}] 20
    while {![is_standing]} step
    set offset [expr {[signed thing.x] - [signed $lift]}]
    for {set frame 0} {$frame < 200} {incr frame} {
        step
        lassign [position $lift] x y
        set seen([expr {$x - $left}],$y) 1
        expect_eq [list [signed thing.x] [feet] [is_standing]] [list [expr {$x + $offset}] $y 1]
    }
    expect {[info exists seen(40,70)] && [info exists seen(0,40)] && [array size seen] <= 71}
    set_byte button 1
    step 3
    expect {[feet] < [signed $lift+2] - 6}
}

test "a lift is passed from below, has a ledge at its end, and drops its rider when it is removed" {
    set lift [add_lift_at [expr {25 * $::cell}] [expr {$::FLOOR - 20}]]
    stand [expr {25 * $::cell + 2}] $::FLOOR
    expect_eq [feet] $::FLOOR
    set_byte button 1
    step 50
    expect_eq [list [feet] [is_standing] [asks body.is_at_ledge ix thing]] [list [expr {$::FLOOR - 20}] 1 0]
    set_word thing.x [expr {25 * $::cell + 10}]
    expect_eq [asks body.is_at_ledge ix thing] 1
    call actor.remove ix $lift
    step 40
    expect_eq [feet] $::FLOOR
}

test "the game hears of a rider that a lift presses against the ceiling" {
    set lift [add_lift_at [expr {21 * $::cell}] [expr {2 * $::cell + 30}]]
    set_word lift.on_crush note_crush
    stand [expr {21 * $::cell + 2}] [expr {2 * $::cell + 30}]
    set_word $lift+Actor.speed_y -0x100
    whenever note_crush {expect_eq [list [reg ix] [reg iy]] [list [address thing] [address actor.pool]]}
    step 18
    expect_eq [list [signed thing.y] [byte crushes]] [list [expr {2 * $::cell}] 0]
    step
    expect_eq [byte crushes] 1
}

proc jump_height {frames_held} {
    stand [expr {26 * $::cell}] $::FLOOR
    set top $::FLOOR
    for {set frame 0} {$frame < 60} {incr frame} {
        set_byte button [expr {$frame < $frames_held}]
        step
        set top [expr {min($top, [feet])}]
    }
    expr {$::FLOOR - $top}
}

test "a jump is higher the longer the button is held, and is not repeated while it is" {
    set_byte thing.height 1
    set heights [lmap frames_held {1 4 8} {jump_height $frames_held}]
    expect {[lsort -integer -unique $heights] eq $heights && [lindex $heights 0] < 22}
    jump_height 60
    expect_eq [is_standing] 1
}

test "a jump may come a little after a ledge or before a landing, and no more" {
    foreach late {6 7} jumps {1 0} {
        set_byte button 0
        stand [expr {18 * $::cell - 2}] $::FLOOR
        set_word pace 0x100
        while {[is_standing]} step
        step [expr {$late - 1}]
        set_byte button 1
        step
        expect_eq [expr {[signed thing.speed_y] < 0}] $jumps "the jump $late frames after the ledge"
    }
    foreach early {6 7} jumps {1 0} {
        set_byte button 0
        stand [expr {26 * $::cell}] 14
        for {set frames 0} {![is_standing]} {incr frames} step
        stand [expr {26 * $::cell}] 14
        step [expr {$frames - $early}]
        set_byte button 1
        step [expr {$early + 2}]
        expect_eq [expr {[signed thing.speed_y] < 0}] $jumps "the jump $early frames before the landing"
    }
}

test "the camera shows more on the side that a box has last moved to" {
    put thing 180 40
    call camera.centre ix thing
    call level.draw
    set_byte camera.slack_x 0
    set middle [expr {180 - [signed camera.x]}]
    foreach way {1 -1} {
        foreach move [list $way $way {*}[lrepeat 40 0]] {
            set_word thing.x [expr {[word thing.x] + $move}]
            call camera.follow_ahead ix thing
        }
        expect_eq [expr {[word thing.x] - [signed camera.x]}] [expr {$middle - $way * 32}]
    }
}
