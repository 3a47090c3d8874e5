"""Tells words that someone ran together, as for a password, from the words of a language."""

from __future__ import annotations

import re
from functools import lru_cache

from ._common import is_common
from ._filler import is_filler

# People build passwords from things that they can picture. English builds few compounds from these.
_THINGS = frozenset(
    """
    acorn admiral almond alpaca amber anchor angel antelope anvil apple apricot apron arctic arrow
    aspen atlas attic autumn avocado azure bacon badger bagel balloon bamboo banana banjo barley
    barrel basil basket battery beacon beagle beaver beetle bicycle birch biscuit bishop bison
    blanket blossom bobbin bonfire bonnet bottle boulder bramble brandy breeze bridge broccoli
    bronze brook bubble bucket buffalo bugle bunny burger burrito butter button cabbage cabin cactus
    camel camera canary candle candy cannon canoe canvas canyon captain caramel cargo carpet carrot
    cashew castle cavern cedar celery cello chalk cheddar cheese cheetah cherry chestnut chicken
    chilli chimney chisel chocolate cider cinder cinnamon circus citrus cliff cloud clover cobalt
    cobra cocoa coconut coffee comet compass condor cookie copper coral cosmic cottage cotton cougar
    coyote crane crater crayon cricket crimson crumpet crystal cucumber cupcake curry curtain
    cushion custard cypress daffodil dagger dahlia daisy denim desert diamond dingo dolphin domino
    donkey donut dragon drizzle dumpling eagle eclipse elephant ember emerald engine falcon feather
    fennel fern ferret fiddle finch fjord flamingo flannel flint flower flute forest fossil fountain
    frost fudge galaxy garden garlic garnet gazelle gecko gerbil ginger giraffe glacier goblet
    goblin golden goose gopher gorilla granite grape gravel gravy grove guava guitar hammer hammock
    hamster harbor harbour harvest hazel heather hedgehog helmet heron hickory hippo holly honey
    hornet horse husky igloo iguana indigo island ivory jackal jacket jaguar jasmine jasper jelly
    jigsaw jungle juniper kangaroo kayak kestrel ketchup kettle kitten kiwi knight koala ladder
    lagoon lantern laurel lavender lemon lemur lentil leopard lettuce lilac lily lime linen lion
    lizard llama lobster locket lotus magnet magpie mammoth mango maple marble marmot meadow melon
    meteor mirror mitten mocha monkey monsoon monster moose mountain muffin mushroom mustard napkin
    nebula nectar needle nickel ninja noodle nugget nutmeg oasis ocean octopus olive onion onyx opal
    orange orbit orchard orchid osprey ostrich otter oyster paddle pancake panda pansy panther
    papaya paprika parrot parsley parsnip pasta peach peacock peanut pearl pebble pecan pelican
    pencil penguin pepper petal pewter phoenix piano pickle picnic pigeon pillow pirate pizza planet
    plum pocket pony poodle poplar poppy porridge possum potato prairie pretzel prism pudding puddle
    puffin puma pumpkin puppy purple puzzle quail quartz quill quilt quince rabbit raccoon radish
    rainbow raisin raven rhino rhubarb ribbon ripple river robin robot rocket rooster ruby saddle
    saffron salmon sandal sapphire sardine satchel sausage scarlet scone sesame shadow shark shovel
    silver sloth snail sorrel sparrow spider spinach spoon sprout spruce squid squirrel staple
    summer summit sunrise sunset sunshine swan syrup taco tango teacup teapot temple thimble thistle
    thunder tiger timber toast toffee tomato topaz tornado tortoise toucan tractor trout truffle
    trumpet tulip tundra tunnel turkey turnip turtle umbrella unicorn valley vanilla velvet violet
    violin viper volcano waffle wagon walnut walrus weasel whale whisker whistle willow window
    winter wizard wolf wombat wren yellow yogurt zebra zephyr
    """.split()
)
_COMPOUNDS = frozenset(
    """
    applesauce arrowhead bandwagon basketball battleship birthstone bluebottle bottleneck
    breakthrough bridgehead buttercup buttermilk butternut butterscotch buttonhole candlelight
    candlestick cauliflower cheeseburger cheesecake chickenpox cloudburst cloverleaf commonwealth
    copperhead cornflower cottonwood drawbridge extraordinary fingerprint firefly flowerbed
    flowerpot footbridge frostbite grapefruit grapevine hammerhead honeycomb honeymoon honeysuckle
    horseback horsepower horseradish horseshoe lemongrass limelight limestone meadowlark overshadow
    paperback peppercorn peppermint pickpocket pigeonhole pillowcase pineapple pocketbook ponytail
    postgraduate racehorse rainforest riverbank riverside sandcastle schoolteacher screenwriter
    silverware sledgehammer stepdaughter straightforward summertime tablespoon thunderbird
    thunderbolt thunderstorm troubleshoot turtleneck ultraviolet wallflower watermelon werewolf
    wheelbarrow wildflower wintertime workhorse workstation
    """.split()
)
# English forms new words with these all the time.
_FORMING = re.compile(
    r"(?:counter|under|over|inter|super|grand|auto|micro|thunder).*|.*(?:berry|fish|bread|cake|wood"
    r"|house|board|work|weight|light|stone|head|tail|ball|seed|side|time|ground|smith|proof|like"
    r"|m[ae]n|person|ship|able|less|ness|ment|mental|tion|ity|ive|ous|ing|ist|ish|ed|ly)s?"
)
_SAYING = re.compile(r"i(?:love|like|hate|miss|want)...+|(?:let|love|kiss|trust)(?:me|you|no)..+")
_LONGEST = 40


@lru_cache(maxsize=4096)
def is_coined(word: str) -> bool:
    """Whether a folded word is several without their spaces: saddleolive, but not sunshine."""
    if len(word) > _LONGEST or is_common(word) or word.removesuffix("s") in _COMPOUNDS:
        return False
    pieces = _fewest_words(word)
    if _SAYING.fullmatch(word) or (len(pieces) > 1 and {*pieces} - {"my"} <= _THINGS):
        return True
    if _FORMING.fullmatch(word):
        return False
    if len(pieces) > 1 and min(map(len, pieces)) >= 4:
        return len(word) >= 12 or not _THINGS.isdisjoint(pieces)
    # The lists lack most words, so a thing may also be joined to one that is not known.
    halves = (half for at in range(5, len(word) - 4) for half in (word[:at], word[at:]))
    return any(len(half) >= 6 and half in _THINGS for half in halves)


def is_concrete(word: str) -> bool:
    """Whether a folded word names a thing that one can picture, as passwords often do: walrus."""
    return word in _THINGS


def _fewest_words(word: str) -> list[str]:
    splits: dict[int, list[str]] = {0: []}
    for end in range(2, len(word) + 1):
        pieces = ((start, word[start:end]) for start in list(splits))
        if ways := [[*splits[start], piece] for start, piece in pieces if _is_word(piece)]:
            splits[end] = min(ways, key=len)
    return splits.get(len(word), [])


def _is_word(piece: str) -> bool:
    return len(piece) > 1 and (piece in _THINGS or is_filler(piece) or is_common(piece))
