# Random keys for `minutes`, with all checks on. Every so often it goes to another level, which chance would not reach.
test "random keys" {
    expr {srand($::given(seed))}
    proc any {items} {lindex $items [expr {int(rand() * [llength $items])}]}
    set ::stack_pointers {}
    whenever play.run.frame {incr ::played; dict set ::stack_pointers [reg sp] 1}
    whenever level.load {incr ::loads}
    set count [expr {$::given(minutes) * 3600}]
    for {lassign {0 0} frame visit} {$frame < $count} {} {
        if {!$::msxkit::is_running} restart
        if {$frame >= $visit} {
            go_to_level [any [levels]]
            incr visit 3000
        }
        set keys [list {*}[any {{} left right}] {*}[any {{} up down}] {*}[any {{} space}]]
        if {rand() < 0.01} {set keys esc}
        set length [expr {1 + int(rand() * 40)}]
        hold $keys $length
        incr frame $length
        # Whatever the keys, the game must still be turning its loop.
        if {$::msxkit::is_running && [catch {wait_for frame.wait 10}] && $::msxkit::is_running} {fail "the game hangs"}
    }
    expect_eq [dict size $::stack_pointers] 1 "the number of depths that the stack has had in play"
    expect {$::played > $count / 2}
    note "$::played frames of play, $::loads loads"
}
