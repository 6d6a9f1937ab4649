//! Reading one printed value: an armour class, Hit Dice, a damage routine and so on.

mod armour;
mod attack_count;
mod by_name;
mod class;
mod damage_words;
mod dates;
mod hit_dice;
mod lesser_values;
mod morale;
mod movement;
mod pattern;
mod period;
mod printed;
mod rolls;
mod routine;
mod sequence;
mod shorthand;
mod tokens;
mod vocabulary;

pub use armour::{
    Armour, ArmourScale, PrintedArmour, ascending_armour, attack_bonus, printed_armour, thac0, weapon_mark,
};
pub use attack_count::attack_count;
pub use by_name::pair_by_name;
pub use class::{Classes, class_and_level, classes, is_class_level, save_level, score};
pub use hit_dice::{Dice, Points, hit_dice, hit_points, sizes};
pub use lesser_values::{count, experience, size};
pub use morale::{PrintedMorale, Scale, printed_morale};
pub use movement::{FLYING, PrintedMove, Unit, printed_move};
pub use pattern::Words;
pub use printed::Printed;
pub use rolls::leading_roll;
pub use routine::{Routine, attacks_with_damage, gives_damage, routine};
pub use shorthand::first_size;
pub use tokens::{Token, anywhere, has_numbers, in_figures, is_nil, mentions, spell, spelled_number, tokens};
pub use vocabulary::{Ability, Form, Side, VOCABULARY};
