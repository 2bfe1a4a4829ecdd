source [file dirname [info script]]/arena.tcl

set TURN [expr {acos(-1) / 128}]

proc launch {kind x y {speed_x 0} {speed_y 0}} {
    set_word shot.speed_x $speed_x
    set_word shot.speed_y $speed_y
    asks shot.launch hl $kind de $x bc $y
}

proc shot_box {shot} {lmap name {x y width height} {dict get $shot $name}}

proc only_shot {} {
    expect_eq [llength [shots]] 1 "the number of shots"
    lindex [shots] 0
}

test "a shot flies along its angle, in fractions of a pixel, and is drawn where it is" {
    turns 1
    for {set angle 0} {$angle < 256} {incr angle 5} {
        call shot.clear
        expect {[asks shot.fire ix thing hl spark d 3 e -5 a $angle]}
        expect_eq [shot_box [only_shot]] {127 99 8 8}
        shown_turns 40
        lassign [shot_box [only_shot]] x y
        expect_near $x [expr {127 + 60 * cos($angle * $::TURN)}] 1 "x at the angle $angle"
        expect_near $y [expr {99 + 60 * sin($angle * $::TURN)}] 1 "y at the angle $angle"
        expect_eq [lmap row [sprite_colours $x $y 8 8] {regexp {^(070|770){8}$} $row}] [lrepeat 8 1] "its picture"
    }
}

test "the angle between boxes, and a body's speed along one" {
    for {set try 0} {$try < 400} {incr try} {
        lassign [lmap axis {x y} {expr {([random 401] - 200) * ($try % 4 ? 1 : 9)}}] across down
        put other [expr {120 + $across}] [expr {100 + $down}]
        set angle [dict get [call angle.to ix thing iy other] a]
        expect_near [expr {fmod($angle - atan2($down, $across) / $::TURN + 384, 256)}] 128 1.6 "the angle to ($across, $down)"
        set speed [expr {8 * [random 256]}]
        call angle.set_speed ix other a $angle de $speed
        expect_near [signed other+Body.speed_x] [expr {$speed * cos($angle * $::TURN)}] 8 "speed_x"
        expect_near [signed other+Body.speed_y] [expr {$speed * sin($angle * $::TURN)}] 8 "speed_y"
    }
}

test "an aimed shot hits once, with its power" {
    turns 1
    set hero [spawn hero 0 0]
    for {set try 1} {$try <= 20} {incr try} {
        put $hero [random 230] [random 190]
        call shot.fire_at ix thing iy $hero hl spark de 0 a 0
        wait_until {![llength [shots]]}
        turns 1
        expect_eq [field $hero health] [expr {5 * $try}]
    }
}

test "shots hit the other side only, by the pixel" {
    call camera.place de 0 hl 203
    turns 1
    set sides {hero spark "" wide_hero spark "" wedge spark wedge foe bolt "" tall_foe bolt "" boxing_foe bolt "" ring bolt ring}
    foreach {state kind mask} $sides {
        set hits 0
        for {set try 0} {$try < 120} {incr try} {
            call actor.clear
            call shot.clear
            # The first hero is found in another way than the rest.
            if {$try % 2} {spawn hero 900 900}
            set actor [spawn $state [expr {30 + [random 90]}] [expr {220 + [random 40] - ($try % 7 ? 0 : 256)}]]
            lassign [touch_box $actor] x y width height
            set place [list [expr {$x - 8 + [random [expr {$width + 16}]] + 4}] [expr {min(400, $y % 256 + ($y % 256 < 200) * 256 - 8 + [random [expr {$height + 16}]])}]]
            foreach each {bolt spark} {expect {[launch $each {*}$place]}}
            set expected [share_a_pixel [touch_box $actor] [shot_box [lindex [shots] 0]] [expr {$mask eq "" ? "" : $::given($mask)}]]
            turns 1
            expect_eq [field $actor health] [expr {$expected * ($kind eq "bolt" ? 3 : 5)}] "the power that hit $state [touch_box $actor] from $place"
            expect_eq [list [llength [shots $kind]] [llength [shots]]] [list [expr {1 - $expected}] [expr {2 - $expected}]]
            incr hits $expected
        }
        expect {$hits > 10 && $hits < 110}
    }
}

test "a piercing shot flies on, and without on_hit the actor is touched" {
    turns 1
    set foes [list [spawn foe 100 100] [spawn foe 100 40]]
    launch lance 108 150 0 -0x400
    turns 36
    expect_eq [lmap foe $foes {field $foe counter}] {8 8}
    only_shot
}

test -if {[msxkit::has bolt_1]} "a shot with a group passes the foes of others" {
    turns 1
    set foes [lmap state {foe foe_1 foe_6 foe_12} {spawn $state 50 50}]
    launch bolt_1 55 55
    turns 1
    expect_eq [lmap foe $foes {field $foe counter}] {1 1 0 1}
}

test "shots end off the screen, at walls if asked, and with the level" {
    turns 1
    for {set angle 0} {$angle < 256} {incr angle 8} {call shot.fire ix thing hl rocket de 0 a $angle}
    shown_turns 27
    expect_eq [list [shots] [sprites] [byte rocket+Shot.count]] {{} {} 0}
    foreach {kind x} {drop 96 drop 160 spark 96} {launch $kind $x 80 0 -0x200}
    turns 30
    expect_eq [lsort [lmap shot [shots] {list [dict get $shot kind] [dict get $shot x]}]] {{drop 156} {spark 92}}
    expect {![launch bolt 300 50] && ![launch bolt 50 -40]}
    call level.load hl levels.field
    expect_eq [shots] {}
}

test "both sides fill their pools, and every shot gets its turn on the screen" {
    turns 1
    crowd {star 230 190}
    foreach {kind count top} {bolt 24 10 rocket 40 85} {
        for {set n 0} {$n < $count} {incr n} {expect {[launch $kind [expr {20 + $n % 8 * 25}] [expr {$top + $n / 8 * 24}]]}}
        expect {![launch $kind 9 9]}
    }
    set shown {}
    for {set frame 0} {$frame < 32} {incr frame} {
        shown_turns 1
        foreach sprite [sprites] {dict incr shown [dict get $sprite x],[dict get $sprite y]}
    }
    expect_eq [list [llength [shots]] [dict size $shown] [dict get $shown 230,190]] {64 65 32}
}

test "a shot keeps its place in the level, but scrolls along, and stands still in a pause" {
    turns 1
    launch bolt 100 100
    call camera.move_to de 0 hl 5
    turns 1
    expect_eq [shot_box [only_shot]] {96 96 8 8}
    call scroll.down hl 0x180
    turns 20
    expect_eq [shot_box [only_shot]] {96 126 8 8}
    call scroll.down hl 0
    call shot.clear
    launch bolt 100 100 0x100 0x100
    shown_turns 2
    set before [sprites]
    set_byte is_paused 1
    shown_turns 5
    expect_eq [list [llength $before] [sprites]] [list 1 $before]
}

test "shots take turns for the room that is left on a line, each in its own colours" {
    turns 1
    crowd {dot 0 50 dot 20 50}
    for {set n 0} {$n < 12} {incr n} {launch [expr {$n % 3 ? "rocket" : "lance"}] [expr {50 + $n * 16}] 58}
    set shown {}
    foreach frame {1 2} {
        shown_turns 1
        expect_eq [lmap sprite [lrange [sprites] 0 1] {dict get $sprite x}] {0 20} "the first sprites"
        foreach sprite [lrange [sprites] 2 7] {dict set shown [dict get $sprite x] [lindex [dict get $sprite colours] 3]}
    }
    foreach shot [shots] {expect_eq [dict get $shown [dict get $shot x]] [expr {[dict get $shot kind] eq "lance" ? 7 : 2}]}
    expect_eq [dict size $shown] 12
}
