# Stands in for each routine: checks what it gets, spoils what it may, gives numbers back and returns.

proc given_back {place} {expr {[string length $place] == 1 ? 0x51 + [scan $place %c] % 16 : 0x6000 + 37 * [scan $place %c]}}

proc stand_in {number label takes result variables changed} {
    if {[byte called] != $number} return
    set index -1
    foreach place $takes {
        incr index
        expect_eq [reg $place] [expr {[string length $place] == 1 ? 17 * ($index + 1) : 0x1234 + 0x1111 * $index}] "$place for $label"
    }
    foreach register $changed {if {$register ne "shadows"} {reg $register 0x0E}}
    foreach place [concat [lindex $result 0] $variables] {if {$place ni {carry z}} {reg $place [given_back $place]}}
    reg f [expr {$::is_set ? 0x41 : 0}]
    reg pc [peek16 [reg sp]]
    reg sp [expr {[reg sp] + 2}]
    incr ::arrivals
}

proc expected_result {place condition} {
    if {$place in {carry z}} {return $::is_set}
    if {$condition eq "if carry" && !$::is_set} {return 0}
    expr {$condition eq "unless carry" && $::is_set ? 0xFFFF : [given_back $place]}
}

# The stand-in takes no time, so all from a wrapper's start to its return is its cost.
proc time_wrapper {} {
    set ::start [cycles]
    set back [peek16 [reg sp]]
    if {![info exists ::watched($back)]} {
        set ::watched($back) [whenever $back {if {$::start} {incr ::spent [expr {[cycles] - $::start}]}; set ::start 0}]
    }
}

test "the wrappers" {
    reg iff 0
    set ::arrivals [set ::spent [set ::start [set number 0]]]
    set ::is_set 0
    # No level is loaded, and the number of a path is checked against the level's count.
    set_word level.paths [address level.columns]
    set_word level.columns 255
    # The first `frame_wait` would wait for an interrupt.
    reg pc [peek16 [reg sp]]
    reg sp [expr {[reg sp] + 2}]
    foreach contract $::given(contracts) {
        whenever [lindex $contract 0] [list stand_in [incr number] {*}$contract]
        set wrapper sdcc.[string map {. _} [lindex $contract 0]]
        if {[msxkit::has $wrapper]} {whenever $wrapper time_wrapper}
    }
    set kept [list [reg ix] [expr {[reg sp] - 2}]]
    foreach ::is_set {0 1} {
        foreach contract $::given(contracts) {
            lassign $contract label takes result variables
            wait_for returned
            expect_eq [list [reg ix] [reg sp]] $kept "IX and SP after $label"
            if {$result ne ""} {expect_eq [value result] [expected_result {*}$result] "the result of $label"}
            expect_eq [lrange [value kept] 0 [llength $variables]-1] [lmap place $variables {given_back $place}] "the variables of $label"
        }
    }
    expect_eq $::arrivals [expr {2 * $number}] "the calls that have arrived"
    note "a wrapper takes [expr {$::spent / $::arrivals}] cycles on average, over $number routines"
    expect {$::spent <= 80 * $::arrivals}
}
