# Each note is a name and a figure.
source [file dirname [info script]]/scrolling_cost.tcl
source $::given(library)/player.tcl
source $::given(library)/route.tcl

foreach {level route} [list meadow $MEADOW works $WORKS] {
    test $level [list apply {{level route} {
        step
        go_to_level $level
        wait_for stage.run
        step 2
        count_scrolling camera.follow_ahead stage.do_one_job
        set dropped [word frame.dropped]
        foreach leg $route {{*}$leg}
        run_to [expr {[word level.width] - 64}]
        note "${level}_dropped [expr {[word frame.dropped] - $dropped}]"
        note "${level}_frames [llength $::spent_in_frames]"
        note "${level}_mean [scrolling_cycles]"
    }} $level $route]
}
