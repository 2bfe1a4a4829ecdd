source [file dirname [info script]]/arena.tcl

# Puts two actors near one another many times, and compares their touches with the model's.
proc compare {hero foe count {hero_rows ""} {foe_rows ""}} {
    set touches 0
    for {set try 0} {$try < $count} {incr try} {
        put $foe [random 600] [random 600]
        lassign [touch_box $foe] x y width height
        lassign [touch_box $hero] - - own_width own_height
        put $hero [expr {$x - $own_width - 8 + [random [expr {$width + $own_width + 16}]] + ($try % 9 ? 0 : 256)}] \
            [expr {$y - $own_height - 8 + [random [expr {$height + $own_height + 16}]] - ($try % 11 ? 0 : 256)}]
        foreach actor [list $hero $foe] {set_byte $actor+Actor.counter 0}
        turns 1
        set expected [share_a_pixel [touch_box $hero] [touch_box $foe] $hero_rows $foe_rows]
        expect_eq [list [field $hero counter] [field $foe counter]] [list $expected $expected] "the touches of [touch_box $hero] and [touch_box $foe]"
        incr touches $expected
    }
    expect {$touches > $count / 10 && $touches < $count * 9 / 10}
}

test "boxes of every size touch when they share a pixel" {
    turns 1
    foreach hero {hero tall_hero wide_hero boxing_hero} {
        foreach foe {foe tall_foe wide_foe boxing_foe} {
            call actor.clear
            set pair [list [spawn $hero 0 0] [spawn $foe 0 0]]
            call actor.face ix [spawn boxing_foe 2000 2000] a -1
            call actor.face ix [lindex $pair 1] a [expr {-[random 2]}]
            compare {*}$pair 60
        }
    }
}

test "masks touch by their pixels, mirrored too" {
    turns 1
    set wedge [spawn wedge 0 0]
    set ring [spawn ring 0 0]
    compare $wedge $ring 300 $::given(wedge) $::given(ring)
    call actor.face ix $wedge a -1
    compare $wedge $ring 300 [lmap row $::given(wedge) {string reverse $row}] $::given(ring)
    call actor.remove ix $wedge
    compare [spawn hero 0 0] $ring 200 "" $::given(ring)
}

test -if {[msxkit::has hero_1]} "a hero and a foe with groups must share one" {
    turns 1
    set foes [lmap state {foe foe_1 foe_6 foe_12} {spawn $state 50 50}]
    foreach {state expected} {hero {1 1 1 1} hero_1 {1 1 0 1} hero_26 {1 0 1 1}} {
        foreach foe $foes {set_byte $foe+Actor.counter 0}
        set hero [spawn $state 55 55]
        turns 1
        expect_eq [lmap foe $foes {field $foe counter}] $expected "the foes that $state touches"
        call actor.remove ix $hero
    }
    set hero [spawn hero_1 55 55]
    call actor.set_state ix [lindex $foes 2] hl foe_1
    call actor.remove ix [lindex $foes 0]
    turns 1
    expect_eq [field $hero counter] 3 "the touches after a foe has changed its group"
}

test "a large actor is in view while any of it shows" {
    call camera.place de 0 hl 300
    foreach {state x y expected} {
        wide_foe -111 350 1  wide_foe -112 350 0  wide_foe 255 350 1  wide_foe 256 350 0
        tall_foe 50 61 1  tall_foe 50 60 0  tall_foe 50 511 1  tall_foe 50 512 0
    } {expect_eq [asks actor.is_in_view ix [spawn $state $x $y]] $expected "$state in view at ($x, $y)"}
}

test "a steady sprite never takes turns, wherever it is drawn" {
    foreach {in_row count} {12 12 6 48} {
        foreach place [list 0 5 [expr {$count - 1}]] {
            set all {}
            for {set n 0} {$n < $count} {incr n} {
                lappend all [expr {$n == $place ? "star" : "dot"}] [expr {$n % $in_row * 20}] [expr {$n / $in_row * 25}]
            }
            crowd $all
            frames 4
            set shown {}
            for {set frame 0} {$frame < 24} {incr frame} {
                frames 1
                foreach sprite [sprites] {dict incr shown [dict get $sprite x],[dict get $sprite y]}
            }
            expect_eq [dict get $shown [expr {$place % $in_row * 20}],[expr {$place / $in_row * 25}]] 24
            expect_eq [dict size $shown] $count
        }
    }
}

test "an actor flashes in one colour for so many frames" {
    set actor [spawn pair 52 54]
    shown_turns 3
    set usual [sprite_colours 50 50 16 16]
    foreach {colour shown} {"" 777 1 700} {
        if {$colour ne ""} {call actor.set_flash_colour a $colour}
        call actor.flash ix $actor a 3
        foreach is_lit {1 1 1 0 0} {
            shown_turns 1
            set lit [lmap row $usual {join [lmap pixel [regexp -all -inline ... $row] {lindex [list $shown 000] [string equal $pixel 000]}] ""}]
            expect_rows [sprite_colours 50 50 16 16] [expr {$is_lit ? $lit : $usual}] "the actor"
        }
    }
}
