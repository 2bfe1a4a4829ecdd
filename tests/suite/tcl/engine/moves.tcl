test "the moves end as the model's do" {
    lassign [lmap name {before after} {open $::given(folder)/$name rb}] before after
    set size $::given(size)
    set length [expr {[address MOVES_ROOM] / $size * $size}]
    set done 0
    while {[set moves [read $before $length]] ne ""} {
        debug write_block memory [address moves] $moves
        set count [expr {[string length $moves] / $size}]
        call make_moves hl $::given(routine) de $size bc $count
        set got [debug read_block memory [address moves] [string length $moves]]
        set wanted [read $after $length]
        for {set at 0} {$got ne $wanted} {incr at $size} {
            lassign [lmap all [list $moves $got $wanted] {binary encode hex [string range $all $at [expr {$at + $size - 1}]]}] from to model
            expect_eq $to $model "the move from $from"
        }
        incr done $count
    }
    expect_eq $done $::given(count)
}
