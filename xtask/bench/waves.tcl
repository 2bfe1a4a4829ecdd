# Each note is a name and a figure.
source [file dirname [info script]]/common.tcl

test "500 objects" {
    lassign {0 0} ::spawning ::spawns
    whenever actor.spawn_object {set ::start [cycles]}
    whenever wave.enter.spawned {incr ::spawning [expr {[cycles] - $::start}]; incr ::spawns}
    set mean [mean_cycles main.waves main.draw 3600]
    expect_eq [word touches] 500 "the objects that were spawned"
    note "waves [expr {$mean - $::spawning / 3600}]"
    note "spawn [expr {$::spawning / $::spawns}]"
}
