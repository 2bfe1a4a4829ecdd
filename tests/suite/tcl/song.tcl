source [file dirname [info script]]/listening.tcl

test -cold "the chips get the converter's writes, frame by frame, in the cycles that it counts" {
    begin_song
    record_costs
    expect_song [llength $::given(writes)]
    set frame -1
    foreach cost $::costs counted $::given(cycles) {
        expect_eq $cost $counted "the cost of frame [incr frame], with [lindex $::given(writes) $frame],"
    }
    expect {[lindex [lsort -integer $::costs] 0] <= 150}
}
