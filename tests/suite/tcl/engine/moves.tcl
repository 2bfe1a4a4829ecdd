test "the moves end as the model's do" {
    lassign [lmap name {before after} {open $::given(folder)/$name rb}] before after
    set size [expr {[address Body] + 2}]
    set length [expr {[address MOVES] * $size}]
    set done 0
    while {[set moves [read $before $length]] ne ""} {
        debug write_block memory [address moves] $moves
        call make_moves
        set got [debug read_block memory [address moves] $length]
        set wanted [read $after $length]
        for {set at 0} {$got ne $wanted} {incr at $size} {
            lassign [lmap all [list $moves $got $wanted] {binary encode hex [string range $all $at [expr {$at + $size - 1}]]}] from to model
            expect_eq $to $model "the move from $from"
        }
        incr done [address MOVES]
    }
    expect_eq $done 50000
}
