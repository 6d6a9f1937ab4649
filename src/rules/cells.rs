//! The cells that the procedures of play read and supply. `games/shared` declares and explains each.

use super::declared::{ABILITIES, Author};
use super::symbols::Symbols;
use crate::formula::CellId;
use crate::input::Result;

macro_rules! cells {
    ($($field:ident $name:literal)*) => {
        #[derive(Debug, Clone)]
        pub struct Cells {
            pub scores: [CellId; 6],
            $(pub $field: CellId,)*
        }

        impl Cells {
            pub(super) fn find(symbols: &Symbols) -> Result<Self> {
                let mut scores = [CellId(0); 6];
                for (score, name) in scores.iter_mut().zip(ABILITIES) {
                    *score = symbols.cell(name, Author::Bundled)?;
                }
                Ok(Self { scores, $($field: symbols.cell($name, Author::Bundled)?,)* })
            }

            pub(super) fn all(&self) -> Vec<CellId> {
                [&self.scores[..], &[$(self.$field),*]].concat()
            }
        }
    };
}

cells! {
    party "party" character "character" name "name" class "class" race "race" level "level" classes "classes"
    class_number "class_number" former_class "former_class" former_level "former_level" percentile "percentile"
    armour "armour" shield "shield" main_weapon "main_weapon" second_weapon "second_weapon"
    missile_weapon "missile_weapon" grip "grip" weapon_plus "weapon_plus"
    mounted "mounted" potions "potions" gold "gold" hit_dice "hit_dice" hit_dice_bonus "hit_dice_bonus"
    printed_speed "printed.speed" printed_rate "printed.rate" printed_missile "printed.missile"

    weapon "weapon" melee "melee" missile "missile" off_hand "off_hand" printed_damage "printed.damage"
    attack_number "attack_number" action "action" action_time "action_time" item "item" element "element"
    spell_level "spell_level" spell_school "spell_school" spell_list "spell_list" spell "spell" effect "effect"
    manoeuvre "manoeuvre" uses_slot "spells.uses_slot" swappable "spells.swappable" has_list "spells.has_list"
    hp_cost "cost.hp" attack_reach "attack.reach" passes_line "move.passes_line" priority "tactics.priority"

    ac "ac" thac0 "thac0" size "size" movement "movement" morale "morale.rating" xp_value "xp.value"

    attack_roll "attack.roll" attack_hits "attack.hits" attack_critical "attack.critical" attack_need "attack.need"
    attack_bonus "attack.bonus" attack_rate "attack.rate" attack_blows "attack.blows"
    attack_early "attack.early" attack_ready "attack.ready" attack_short "attack.short"
    attack_range "attack.range" attack_strays "attack.strays" attack_ammunition "attack.ammunition"
    damage_dealt "damage.dealt" damage_normal "damage.normal" damage_dice "damage.dice" damage_bonus "damage.bonus"
    damage_critical "damage.critical" defence_bonus "defence.bonus" defence_reduction "defence.reduction"
    extra_attack "extra_attack"

    initiative_roll "initiative.roll" initiative_shared "initiative.shared" initiative_high "initiative.high_first"
    initiative_modifier "initiative.modifier" initiative_phase "initiative.phase"
    initiative_tiebreak "initiative.tiebreak"
    surprise_roll "surprise.roll" surprise_shared "surprise.shared" surprise_chance "surprise.chance"
    surprise_imposed "surprise.imposed" surprise_rounds "surprise.rounds"
    move_feet "move.feet" move_close "move.close" move_charge "move.charge" move_withdraw "move.withdraw"
    move_first "move.first" most_attackers "ground.most_attackers" preferred_target "tactics.target"
    dead_at "hp.dead_at" hp_first "hp.first" hp_gain "hp.gain"
    save_roll "save.roll"

    abilities_roll "abilities.roll" abilities_arrange "abilities.arrange" abilities_keep "abilities.keep"
    abilities_budget "abilities.budget" abilities_least "abilities.least" abilities_most "abilities.most"
    abilities_growth "abilities.growth" percentile_roll "abilities.percentile"
    percentile_bought "abilities.buy_percentile"
    set_total "set_total" set_best "set_best" ability "ability" score "score" score_percentile "score_percentile"
    ability_cost "placing.cost" race_least "placing.race_least" class_least "placing.class_least"
    adjusted "placing.adjusted" adjusted_percentile "placing.adjusted_percentile" growth_cap "placing.growth_cap"

    hp_left "hp_left" worst_left "worst_left"
    spells_left "spells_left" members_out "members_out" fights_today "fights_today"
    monsters_slain "monsters_slain" gold_found "gold_found" purse "purse" rest_needed "rest.needed"
    treasure_gold "treasure.gold" treasure_capacity "treasure.capacity" treasure_kept "treasure.kept"
    xp_gained "xp.gained" xp_needed "xp.needed" xp_at_once "xp.at_once" xp_most_levels "xp.most_levels"
    raising_cost "raising.cost" raising_chance "raising.chance" raising_con_loss "raising.con_loss"

    usual_race "build.race" stand_in_class "build.class" first_level "first_level" spell_class "spell_class"
    xp_monsters "xp.monsters" xp_treasure "xp.treasure"
    allowed_class "allowed.class" allowed_classes "allowed.multiclass" allowed_dual "allowed.dual_class"
    allowed_weapon "allowed.weapon" allowed_armour "allowed.armour" allowed_shield "allowed.shield"
    allowed_second "allowed.second_weapon" allowed_spell "allowed.spell" level_limit "limit.level"
    former_counts "former_counts" weapon_slots "slots.weapon" class_set "class_set" hostile "hostile"
    hands "hands_needed" shootable "shootable" wieldable "wieldable" gold_roll "wealth.roll" gear_budget "wealth.budget"
    gear_cost "wealth.spent" overloaded "load.excessive"
    spell_slots "spells.slots" spells_known "spells.known" spells_lower "spells.lower_slots"
    spells_spontaneous "spells.spontaneous" player_extra "player.extra" player_missiles "player.missile_share"
    player_foe_ac "player.foe_ac" player_foe_thac0 "player.foe_thac0" player_foe_damage "player.foe_damage"
    player_foe_size "player.foe_size" player_quickness "player.quickness" player_arms "player.arms"
    player_race "player.race" player_role "player.role" archer "archer"
    affords "wealth.affords" caster "caster"
    stays_back "tactics.back"
    is_reserve "tactics.reserve"
    move_withdraws "move.withdraws" move_retreats "move.retreats" move_pursued "move.pursued"

    kind "kind" monster_book "monsters.book" save_level "save.level" printed_morale_2d6 "printed.morale_2d6"
    printed_morale_percent "printed.morale_percent" suit_plus "suit_plus" shield_plus "shield_plus"
    item_name "item_name" items_level "items.level" items_usual "items.usual"
}

impl Cells {
    /// The cells that a fight reads directly.
    pub(super) fn read_in_fights(&self) -> Vec<CellId> {
        let attack = [self.attack_roll, self.attack_hits, self.attack_critical, self.damage_dealt, self.attack_ready];
        let pace = [self.initiative_roll, self.initiative_shared, self.initiative_high, self.initiative_modifier];
        let order = [self.initiative_phase, self.initiative_tiebreak, self.attack_blows, self.attack_early];
        let surprise = [
            self.surprise_roll,
            self.surprise_shared,
            self.surprise_chance,
            self.surprise_imposed,
            self.surprise_rounds,
        ];
        let ground = [
            self.move_feet,
            self.move_close,
            self.move_charge,
            self.move_withdraw,
            self.move_first,
            self.move_withdraws,
            self.move_retreats,
            self.move_pursued,
            self.most_attackers,
        ];
        let choices = [self.attack_reach, self.passes_line, self.priority, self.uses_slot, self.swappable];
        [
            &attack[..],
            &pace,
            &order,
            &surprise,
            &ground,
            &choices,
            &[self.dead_at, self.attack_strays, self.preferred_target],
        ]
        .concat()
    }
}
