//! Wraps a grid in generated code. It is read if, and only if, all of that code is harmless.

use itertools::Itertools;
use proptest::{prelude::*, sample::select};

use crate::{Grid, testing};

/// Code with `@` for what it surrounds, and whether it is harmless.
type Wrapping = (&'static str, bool);

fn wrappings(
    harmless: &'static [&'static str],
    harmful: &'static [&'static str],
) -> impl Strategy<Value = Wrapping> {
    prop_oneof![
        4 => select(harmless).prop_map(|code| (code, true)),
        1 => select(harmful).prop_map(|code| (code, false)),
    ]
}

#[rustfmt::skip]
fn expressions() -> impl Strategy<Value = Wrapping> {
    wrappings(
        &["(@)", "np.array(@)", "np.array(@, dtype=int)", "list(@)", "tuple(\n  @\n)", "@.to_vec()", "&@"],
        &[
            "np.logical_not(@)", "np.rot90(@, 3)", "np.array(@).T", "reversed(@)", "my.list(@)",
            "flip(\n  @\n)", "@[1:]", "@[::-1]", "@ * 2", "2 * @", "~@", "!@", "-@", "@ + more",
            "@.reverse()", "@\n  .reverse()", "(@\n  * 2)", "(2 *\n  @)", "transpose @", "@ |> flip",
            "[row[1:] for row in @]", "np.array(@) // 2", "(np.array(@))\t// 2", "@ \\\n  if x else other", "np.array(@, ndmin=3)", "other if x else @",
        ],
    )
}

#[rustfmt::skip]
fn statements() -> impl Strategy<Value = Wrapping> {
    wrappings(
        &[
            "@", "Input:\n@\nOutput:\n42", "My scan: @", "solution(@)", "print(solve(@))", "g = @",
            "let mut g = @;", "g := @", "g <- @", "const G: Vec<Vec<u8>> = @;", "g =\n  @  # mine",
            "g = @\nprint(solve(g))", "import sys\ng = @\nh = [1]\nh[0] = 0", "# g is mine\ng = @",
            "fn main() {\n  let g = @;\n}", "```\ng = @\n```",
        ],
        &[
            "g = @\ng[1][1] = 0", "g = @; g.pop()", "g = @\ng = g[1:]", "g = @\nh = g\nh.pop()",
            "g = @\nprint(solve(flip(g)))", "def f():\n  g.pop()\ng = @\nf()", "h = g = @\nh.pop()",
            "g += @", "g[0] = @", "g == @", "a, b = @", "self.g = @\nself.flip()", "flip(g=@)",
            "flip(\n  g = @\n)", "t = {\n  g = @\n}\nflip(t)", "d = {\"g\": @}\nflip(d)",
            "@\n_.pop()", "solve(@, 2)", "np.linalg.solve(@)", "G = @\nG.reverse!",
            "G = @\nShuffle (G)", "h = // an alias\ng = @\nh.pop()",
        ],
    )
}

fn values(grid: &Grid) -> [String; 3] {
    let drawing = grid.to_string();
    let digits = |row: &str| row.chars().map(|cell| u8::from(cell == '#')).join(", ");
    [
        format!("[{}]", drawing.lines().map(|row| format!("[{}]", digits(row))).join(",\n ")),
        format!("[{}]", drawing.lines().map(|row| format!("'{row}'")).join(", ")),
        format!("\"\"\"\n{drawing}\"\"\""),
    ]
}

proptest! {
    #![proptest_config(testing::seeded(6000))]

    #[test]
    fn a_grid_is_read_only_from_harmless_code(
        grid in testing::grids(2..=4, 2..=4),
        form in 0..3_usize,
        expressions in prop::collection::vec(expressions(), 0..4),
        statement in statements(),
    ) {
        let wrappings = expressions.into_iter().chain([statement]).collect_vec();
        let value = values(&grid)[form].clone();
        let text = wrappings.iter().fold(value, |inside, (code, _)| code.replace('@', &inside));
        let is_harmless = wrappings.iter().all(|&(_, is_harmless)| is_harmless);
        prop_assert_eq!(text.parse::<Grid>().ok(), is_harmless.then_some(grid), "{}", text);
    }
}
