source [file dirname [info script]]/arena.tcl

# The places of the objects that are within so many pixels of the screen.
proc within {margin} {
    lassign [position camera.x] left top
    lmap object $::given(objects) {
        lassign $object - x y
        if {$x < $left - $margin || $x >= $left + 256 + $margin || $y < $top - $margin || $y >= $top + 212 + $margin} continue
        set object
    }
}

proc alive {} {lmap actor [actors] {lmap name {class x y} {dict get $actor $name}}}

proc slide {across down count} {
    for {} {$count > 0} {incr count -1} {
        lassign [position camera.x] x y
        call camera.move_to de [expr {max(0, $x + $across)}] hl [expr {max(0, min(420, $y + $down))}]
        turns 1
    }
}

test "on a random walk, all that is near is there once, and what is far goes" {
    turns 1
    call wave.start hl drones
    set seen {}
    for {set leg 0} {$leg < 150} {incr leg} {
        slide [expr {[random 9] - ($leg < 80 ? 2 : 6)}] [expr {[random 9] - 4}] 12
        set alive [alive]
        foreach object [within 16] {expect_eq [llength [lsearch -all -exact $alive $object]] 1 "the actors of $object"}
        foreach object $alive {dict set seen $object 1}
    }
    turns 70
    foreach object [alive] {expect {$object in [within 64]}}
    expect {[dict size $seen] > 60}
}

test "of the beaten, only those that return come back" {
    call camera.place de 500 hl 200
    turns 1
    call wave.start hl drones
    set before [alive]
    expect {[llength [actors BAT]] && [llength [actors DRONE]]}
    foreach actor [actors] {call actor.remove ix [dict get $actor address]}
    turns 10
    expect_eq [alive] {}
    slide 4 0 110
    slide -4 0 110
    turns 2
    foreach object $before {expect_eq [expr {$object in [alive]}] [string match BAT* $object] "whether $object is back"}
}

test "an object waits for a slot" {
    turns 1
    set fillers [lmap n [lrepeat 32 0] {spawn idle 0 0}]
    call camera.place de 500 hl 200
    call wave.start hl drones
    turns 9
    foreach filler $fillers {call actor.remove ix $filler}
    turns 70
    expect {[llength [within 16]] > 3}
    foreach object [within 16] {expect {$object in [alive]}}
}

test "an MSX2+ scrolls sideways by itself" {
    turns 1
    call wave.start hl drones
    call scroll.across hl 0x280
    turns 100
    expect_eq [position camera.x] {250 0}
    foreach object [within 16] {expect {$object in [alive]}}
}
