# Each note is a name and a figure.
source [file dirname [info script]]/common.tcl
source [file dirname [info script]]/scrolling_cost.tcl

proc start {level seed} {
    expr {srand($seed * 1000)}
    call level.load hl levels.$level
    call camera.place de [expr {100 + [random 16]}] hl [expr {100 + [random 16]}]
    call level.draw
    debug write_block memory [address target] [debug read_block memory [address camera.x] 4]
    call actor.clear
    call music.play hl songs.theme
    foreach state [list hero {*}[lrepeat 11 foe]] {
        set actor [dict get [call actor.spawn hl $state de [random 300] bc [random 160]] iy]
        foreach axis {x y} {set_word $actor+Actor.speed_$axis [expr {(0x80 + [random 0x100]) * ([random 2] * 2 - 1)}]}
    }
    frames 3
}

# Sends the camera one of some ways, turns it at random and at the level's edges, and keeps the actors in sight.
proc steer {ways} {
    set camera [list [signed_word camera.x] [word camera.y]]
    if {$camera ne $::target || [random 40] == 0} {set ::way [lindex $ways [random [llength $ways]]]}
    set ::target [lmap at $camera step $::way {expr {$at + $step}}]
    debug write_block memory [address target] [binary format s2 $::target]
    if {[word turns] % 8} return
    for {set slot 0} {$slot < 12} {incr slot} {
        foreach offset {0 2} corner $camera size {224 168} {
            set at [expr {[address actor.pool] + $slot * [address Actor] + $offset}]
            poke16 $at [expr {$corner + 8 + ([peek16 $at] - $corner - 8) % $size}]
        }
    }
}

proc count_busy {} {
    if {[debug probe read VDP.commandExecuting]} {set ::busy_from [cycles]} else {incr ::busy [expr {[cycles] - $::busy_from}]}
}

# Gives the frames that were dropped, the Z80's mean cycles in a frame, and those for which the VDP is busy with each move.
proc measure {ways} {
    set ::target {}
    set watches [list [whenever input.read [list steer $ways]] {*}[count_scrolling main.move main.moved]]
    lassign [list [word frame.dropped] [word turns] 0 [cycles]] dropped turns ::busy ::busy_from
    set probe [debug probe set_bp VDP.commandExecuting {} count_busy]
    for {set end [expr {[word turns] + $::given(frames)}]} {[word turns] < $end} {} {seconds 0.5}
    foreach watch $watches {debug remove_bp $watch}
    debug probe remove_bp $probe
    list [expr {[word frame.dropped] - $dropped}] [scrolling_cycles] [expr {$::busy / ([word turns] - $turns)}]
}

foreach {name level ways} {
    across low {{1 0} {-1 0}}
    across_tall tall {{1 0} {-1 0}}
    down tall {{0 1} {0 -1}}
    diagonal tall {{1 1} {-1 1} {1 -1} {-1 -1}}
    third_fast low_third {{2 0} {-2 0}}
    most_across tall_most {{1 0} {-1 0}}
    third_diagonal tall_third {{1 1} {-1 1} {1 -1} {-1 -1}}
} {
    test $name [list apply {{name level ways} {
        whenever slide.after_bar.busy {error "a job ran into the bar, which was dark for its first lines"}
        set all [lmap seed {1 2 3} {start $level $seed; measure $ways}]
        foreach figure {dropped mean busy} column {0 1 2} {
            note "${name}_$figure [tcl::mathfunc::max {*}[lmap one $all {lindex $one $column}]]"
        }
    }} $name $level $ways]
}
