# Each note is a name and a figure.
source [file dirname [info script]]/common.tcl

proc add {state x line} {
    set actor [dict get [call actor.spawn hl $state de $x bc [expr {[word camera.y] + $line + [random 40]}]] iy]
    set_byte $actor+Actor.counter $line
    set_byte $actor+Actor.ticks [expr {1 + [random 8]}]
    foreach axis {x y} {set_word $actor+Actor.speed_$axis [expr {0x60 + [random 0x40]}]}
}

foreach {name foes} [list foes [lrepeat 10 foe] boss boss] {
    test "the ship against $name" [list apply {{name foes} {
        set fits 0
        foreach seed {1 2 3 4 5} {
            expr {srand($seed * 1000)}
            call actor.clear
            call music.play hl songs.theme
            add ship [expr {16 + [random 170]}] 130
            foreach state $foes {add $state [expr {16 + [random 170]}] [random 50]}
            incr fits [is_on_time]
            expect {[llength [shots FOE]] >= 17}
        }
        note "seeds_$name $fits"
        note "mean_$name [mean_cycles input.read frame.wait 600]"
    }} $name $foes]
}

# From here on nothing scrolls, and no interrupt comes while the sprites are made.
proc stand_still {} {set_byte scroll_on opcode.RET_}

proc drawing {} {
    frames 4
    mean_cycles main.draw main.drawn 120
}

test "a shot" {
    stand_still
    call actor.spawn hl target de 120 bc 196
    set cycles [list [drawing]]
    foreach first {0 10 20} {
        for {set shot $first} {$shot < $first + 10} {incr shot} {
            call shot.launch hl spark de [expr {10 + $shot * 83 % 236}] bc [expr {10 + $shot * 41 % 176}]
        }
        lappend cycles [drawing]
    }
    expect_eq [llength [shots]] 30
    lassign $cycles none ten - thirty
    note "shot [expr {($thirty - $ten) / 20}]"
    note "ten_shots [expr {$ten - $none}]"
}

test "a hero of 16x32 in two layers" {
    stand_still
    set hero [dict get [call actor.spawn hl stander de 100 bc 100] iy]
    set still [drawing]
    call actor.set_state ix $hero hl runner
    expect_eq [llength [sprites]] 4
    note "hero [expr {[drawing] - $still}]"
    # Colours are sent whether patterns are cached or not.
    set_byte sprite.recolour opcode.RET_
    note "hero_patterns [expr {[drawing] - $still}]"
}
