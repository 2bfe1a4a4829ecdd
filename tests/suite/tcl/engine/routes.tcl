source [file dirname [info script]]/arena.tcl

# The place so far along a line through the points.
proc along {points distance} {
    foreach from [lrange $points 0 end-1] to [lrange $points 1 end] {
        lassign [concat $from $to] x y end_x end_y
        set length [expr {hypot($end_x - $x, $end_y - $y)}]
        if {$distance <= $length} {return [list [expr {$x + ($end_x - $x) * $distance / $length}] [expr {$y + ($end_y - $y) * $distance / $length}]]}
        set distance [expr {$distance - $length}]
    }
    lindex $points end
}

test "an actor follows a line at its speed, or the mirror image, and ends exactly" {
    turns 1
    foreach {pace way} {0x100 1 0x60 1 0x340 1 0x180 -1} {
        set_word pace $pace
        set actor [spawn flies 150 60]
        call actor.face ix $actor a $way
        call path.start ix $actor a levels.field.path.HOOK
        for {set turn 1} {![field $actor counter]} {incr turn} {
            turns 1
            lassign [along {{0 0} {30 40} {130 40} {130 -20}} [expr {$turn * $pace / 256.0}]] x y
            expect_near [signed $actor+Actor.x] [expr {150 + $way * $x}] 1.5 "x in turn $turn"
            expect_near [signed $actor+Actor.y] [expr {60 + $y}] 1.5 "y in turn $turn"
        }
        expect_near $turn [expr {210 * 256 / $pace + 2}] 2 "the turns"
        expect_eq [position $actor] [list [expr {150 + $way * 130}] 40]
        call actor.remove ix $actor
    }
}

test "a polygon goes round without drifting" {
    turns 1
    set_word pace 0x100
    set actor [spawn flies 0 0]
    call path.start_there ix $actor a levels.field.path.ROUND
    expect_eq [position $actor] {92 92}
    for {set turn 0} {$turn < 1500} {incr turn} {
        turns 1
        dict incr visits [position $actor]
    }
    expect {[dict get $visits {92 92}] >= 10 && [dict get $visits {129 103}] >= 10 && [dict size $visits] < 150}
    expect_eq [field $actor counter] 0
}

test "an object's property names its path" {
    call camera.place de 0 hl 600
    call wave.start hl drones
    turns 39
    lassign [actors PILOT] pilot
    expect_eq [list [dict get $pilot x] [dict get $pilot y]] {97 711}
}

test "the camera scrolls by fractions, carries a box, and stops where it is told and at the edge" {
    turns 1
    call scroll.down hl 0x60
    call scroll.stop_at hl 50
    for {set turn 0} {$turn < 80} {incr turn} {
        turns 1
        call scroll.carry ix thing
    }
    expect_eq [list [word camera.y] [position thing]] {30 {120 130}}
    call scroll.down hl 0x700
    turns 9
    expect_eq [list [word camera.y] [asks scroll.update]] {50 1}
    call scroll.go_on
    expect {![asks scroll.update]}
    call scroll.down hl -0x280
    turns 40
    expect_eq [list [word camera.y] [asks scroll.update]] {0 1}
}

test "a box is kept in view" {
    call camera.place de 0 hl 300
    foreach {from to} {{-9 100} {0 300} {300 900} {240 496} {20 320} {20 320}} {
        put thing {*}$from
        call camera.keep_in_view ix thing
        expect_eq [position thing] $to
    }
}

test "a loop takes actors and shots round with the camera, either way" {
    foreach {speed start goal back} {0x300 300 400 144 -0x300 200 100 356} {
        call camera.place de 0 hl $start
        call level.draw
        turns 1
        call actor.clear
        call shot.clear
        set actor [spawn idle 50 [expr {$start + 50}]]
        set_word shot.speed_y 0
        call shot.launch hl bolt de 200 bc [expr {$start + 100}]
        call scroll.down hl $speed
        call scroll.loop hl $goal de $back
        set_word frame.dropped 0
        for {set turn 1} {$turn <= 250} {incr turn} {
            turns 1
            call scroll.carry ix $actor
            set camera [word camera.y]
            expect_eq [expr {$camera % 256}] [expr {($start + $turn * $speed / 256) % 256}] "the camera in its ring"
            expect {$camera > min($goal, $back) - 4 && $camera < max($goal, $back) + 4}
            expect_eq [list [signed $actor+Actor.y] [dict get [lindex [shots] 0] y]] [list [expr {$camera + 50}] [expr {$camera + 96}]]
        }
        call scroll.down hl 0
    }
}
