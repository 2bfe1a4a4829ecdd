source [file dirname [info script]]/common.tcl

proc spawn {state x y} {dict get [call actor.spawn hl $state de $x bc $y] iy}

proc field {actor name} {expr {$actor + [address Actor.$name]}}

proc act {{count 1}} {
    for {} {$count > 0} {incr count -1} {call act}
    call frame.show_now
}

proc touches {actor} {byte [field $actor counter]}

test "objects become actors in the table's order, with their boxes and properties" {
    call actor.spawn_objects hl cast_list
    set pool [address actor.pool]
    expect_eq [lmap slot {0 56 112} {position [expr {$pool + $slot}]}] {{40 40} {100 40} {131 84}}
    expect_eq [bytes [field [expr {$pool + 112}] width] 2] {10 12}
    expect_eq [byte [field [expr {$pool + 112}] health]] 9
    expect_eq [dict get [call actor.find a class.FOE] iy] [expr {$pool + 56}]
    expect_eq [asks actor.find a class.EXIT] 0
}

test "the pool has 32 slots, and a freed one is used again" {
    for {set count 0} {[asks actor.spawn hl idle de 0 bc 0]} {incr count} {expect {$count < 40}}
    expect_eq $count 32
    call actor.remove ix actor.pool+280
    call actor.for_each hl count_touch
    expect_eq [lmap slot {0 5 31} {touches [expr {[address actor.pool] + $slot * 56}]}] {1 0 1}
    expect_eq [spawn idle 0 0] [address actor.pool+280]
}

test "heroes and foes touch exactly when their boxes share a pixel" {
    set hero [spawn hero 300 300]
    set foe [spawn foe 0 0]
    for {set count 0; set touched 0} {$count < 400} {incr count} {
        lassign [lmap axis {x y} {expr {[random 31] - 15 + ([random 8] ? 0 : 256)}}] across down
        put $foe [expr {300 + $across}] [expr {300 + $down}]
        act
        incr touched [expr {abs($across) < 10 && abs($down) < 12}]
        expect_eq [list [touches $hero] [touches $foe]] [list $touched $touched] "the touches at ($across, $down)"
    }
    expect {$touched > 100}
}

test "actors of one cast pass each other, and a removed foe is not told" {
    set all [lmap state {foe foe idle} {spawn $state 50 50}]
    lappend all [spawn hero 90 50] [spawn hero 90 50]
    act
    expect_eq [lmap actor $all {touches $actor}] {0 0 0 0 0}
    spawn killer 50 50
    act
    expect_eq [lmap actor [lrange $all 0 1] {list [word [field $actor state]] [touches $actor]}] {{0 0} {0 0}}
}

test "timed states follow each other, and a frame's box is mirrored with the actor" {
    foreach {facing x mirrored} {0 125 "" -1 75 .mirrored} {
        call actor.clear
        set boxer [spawn waits 100 100]
        set foe [spawn foe $x 100]
        call actor.face ix $boxer a $facing
        act 9
        expect_eq [word [field $boxer state]] [address waits]
        foreach frame {0 0 0 1 1} count {0 0 0 1 2} {
            act
            expect_eq [word [field $boxer frame]] [address sprites.pair$mirrored.frame$frame]
            expect_eq [touches $foe] $count
        }
        act 2
        expect_eq [word [field $boxer state]] 0
    }
}

test "an animation that is running is not started again, and a new actor stands at once" {
    set actor [spawn hero 100 100]
    foreach frame {0 0 0 1} {
        call actor.change_animation ix $actor hl punch
        act
        expect_eq [word [field $actor frame]] [address sprites.pair.frame$frame]
    }
    expect_eq [dict get [call body.fall ix $actor] a] [address box.HIT_DOWN]
}

test "a foe's box reaches as far as its animation says" {
    set foe [spawn foe 100 100]
    set hero [spawn hero 71 100]
    call actor.face ix $foe a -1
    call actor.animate ix $foe hl punch
    act 4
    expect_eq [touches $hero] 1
}

test "a sprite turns about its box" {
    set hero [spawn hero 100 100]
    foreach {facing x} {0 98 -1 96} {
        call actor.face ix $hero a $facing
        act
        expect_eq [dict values [dict filter [lindex [sprites] 0] key x y]] [list $x 96]
    }
}

test "a blinking actor shows half of the time" {
    set_byte [field [spawn idle 50 50] blink] 8
    expect_eq [lmap frame {1 2 3 4 5 6 7 8 9 10} {act; llength [sprites]}] {1 0 0 1 1 0 0 1 1 1}
}

test "an actor is carried and thrown the way that its carrier faces" {
    set foe [spawn foe 10 40]
    set hero [spawn hero 100 50]
    expect_eq [asks actor.throw ix $hero hl flying] 0
    expect_eq [asks actor.carry ix $hero iy $foe hl held] 1
    expect_eq [asks actor.carry ix $hero iy [spawn foe 300 0] hl held] 0
    put $hero 120 52
    call actor.face ix $hero a -1
    act
    expect_eq [list [position $foe] [llength [sprites]] [touches $hero]] {{120 40} 4 0}
    expect_eq [asks actor.throw ix $hero hl flying de 0x300 bc -0x100] 1
    act 2
    expect_eq [list [position $foe] [word [field $hero partner]] [word [field $foe partner]]] {{114 38} 0 0}
}

test "a carried actor is never let go inside a wall, and outlives its carrier" {
    set hero [spawn hero 170 72]
    set foe [spawn foe 10 40]
    call actor.carry ix $hero iy $foe hl held
    act
    call actor.remove ix $hero
    expect_eq [list [position $foe] [word [field $foe state]] [byte [field $foe cast]]] [list {170 72} [address foe] [address actor.FOE]]
    set hero [spawn hero 100 50]
    call actor.carry ix $hero iy $foe hl held
    call actor.remove ix $foe
    expect_eq [word [field $hero partner]] 0
}

test "the view" {
    set actor [spawn idle 0 0]
    foreach {x y shows} {0 0 1  255 211 1  256 0 0  0 212 0  -31 -31 1  -40 0 0  600 0 0} {
        put $actor $x $y
        expect_eq [asks actor.is_in_view ix $actor] $shows "at ($x, $y)"
    }
}
