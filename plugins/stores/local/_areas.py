"""Areas of life and of software, each with the English words that point to it.

"I'm vegetarian" and "book a restaurant" share no word, and a small model sees little in them, but
both are about food. A word that is as often about something else belongs in no list.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from cortive_kit.text import stem

_WORDS = {
    "food": """allergic allergy bacon bake bakery barbecue beef breakfast brunch cafe cake carbs
        catering celiac chicken coeliac cook cuisine culinary curry dairy dessert diabetes diabetic
        diet dine dining dinner dish eat egg fodmap food gluten grocery halal ingredient intolerant
        keto ketogenic kosher lactose lunch meal meat muslim nut pasta peanut pescatarian picnic
        pizza pork pregnant pudding ramadan recipe restaurant salad sandwich seafood sesame
        shellfish snack soup spicy steak sugar supper sushi takeaway takeout vegan vegetarian
        veggie""",
    "cooking": """bake blender cake cook cooker freezer fryer grill hob kitchen microwave oven
        recipe roast stove""",
    "alcohol": """alcohol beer booze brewery champagne cocktail drink drinker housewarming party
        pregnant pub sober teetotal whisky wine""",
    "hot drinks": "caffeine coffee decaf drink espresso latte tea",
    "smoking": "cigarette nicotine smoke smoker tobacco vape",
    "getting about": """bicycle bike bus car commute cycle directions drive driver ev ford hatchback
        honda metro motorbike motorcycle parking ride route scooter subway suv taxi tesla toyota
        train tram transport van vehicle volvo""",
    "travel": """abroad airbnb airline airport boat carsick citizen cottage cruise ferry flight fly
        getaway holiday hostel hotel island itinerary jetlag layover passport plane resort seasick
        sightseeing travel trip vacation visa wheelchair""",
    "whereabouts": """based city forecast hometown live moved nearby neighborhood neighbourhood rain
        relocate snow sunset town umbrella village weather""",
    "schedule": """afternoon alarm appointment availability bedtime calendar daily evening
        fortnightly friday meeting monday morning noon overnight reschedule saturday schedule shift
        slot standup sunday thursday timezone tuesday wake wednesday weekday weekly""",
    "exercise": """ankle arthritis asthma cardio climb disc exercise fitness football golf gym hike
        hip injury jog knee marathon physio pilates pool rugby runner sciatica shoulder spine sport
        squat stretch swim tennis trainers triathlon vertigo workout wrist yoga""",
    "health": """antibiotic aspirin asthma blood cough diabetes diabetic doctor dose epilepsy fever
        flu headache ibuprofen insomnia insulin medication medicine migraine pain painkiller
        penicillin pharmacy pill pregnant prescription statin supplement surgery symptom thyroid
        vitamin warfarin""",
    "sight": """blind chart color colorblind colour colourblind contrast dyslexia dyslexic eyesight
        font glasses heatmap lenses palette specs""",
    "hearing": """audio concert deaf ear earbuds headphones hearing podcast speaker theater theatre
        tinnitus""",
    "pets": """animal aquarium cat collie dog greyhound guinea hamster horse houseplant kennel
        kitten labrador lizard parrot pet puppy rabbit retriever spaniel terrier tortoise vet""",
    "children": """baby babysitter child childcare children daughter daycare family grandchildren
        kid kindergarten newborn nursery pregnant school son teenager toddler toy twins""",
    "partner": """anniversary boyfriend dating divorce engaged fiance fiancee girlfriend husband
        married partner romantic separated single spouse valentine wedding widowed wife""",
    "gifts": """anniversary birthday christmas collects gift hobby keen obsessed present surprise
        valentine""",
    "home": """apartment balcony bedroom bungalow cottage decorate drill elevator flat flatmate
        furniture house landlord lease mattress mortgage renovate rent roommate shelf shelves sofa
        stairs studio tenant wardrobe""",
    "garden": """allotment balcony flower garden houseplant lawn plant seed shade soil vegetable
        yard""",
    "money": """afford bank budget cheap currency debt freelance freelancer income insurance invest
        invoice loan mortgage pension retired salary savings selfemployed tax vat""",
    "job": """career colleague company contractor cv degree employed employer freelance freelancer
        fulltime graduate hired hybrid job junior laid nurse office parttime phd postdoc promoted
        promotion quit redundancy redundant remote resign resume retire retired senior startup
        student teach teacher thesis unemployed university work""",
    "manager": "boss manager supervisor",
    "stories": """cinema comedy documentary fantasy fiction film genre horror movie netflix novel
        romance scifi series spoiler thriller tv""",
    "music": """album band cello drums guitar instrument jazz lefthanded music piano playlist song
        spotify violin""",
    "clothes": "boots clothes clothing coat dress fabric jacket leather outfit shoe wear wool",
    "languages": """arabic bilingual chinese dutch english fluent french german i18n italian
        japanese korean locale localisation localization portuguese spanish translate
        translation""",
    "phone": "android galaxy ios ipad iphone phone pixel samsung smartphone smartwatch tablet",
    "computer": """arch chromebook computer debian desktop distro fedora imac install laptop linux
        mac macbook macos nixos os thinkpad ubuntu windows wsl""",
    "shell": "alias bash dotfiles env environment fish nushell powershell shell terminal tmux zsh",
    "editor": """editor emacs helix ide intellij jetbrains keybinding neovim pycharm shortcut
        sublime vim vscode zed""",
    "packages": """bun bundler cargo composer conda dependency gradle install library lockfile maven
        npm package pip pipenv pnpm poetry upgrade uv yarn""",
    "version control": """approval branch changelog commit git github gitlab merge pr push rebase
        reviewer squash trunk""",
    "tests": """coverage cypress e2e fixture jest junit minitest mocha mock playwright pytest rspec
        selenium spec test testify unittest vitest xunit""",
    "ci": "actions buildkite ci circleci jenkins pipeline travis workflow",
    "hosting": """aws azure cloudflare deploy deployment digitalocean flyio gcp gke helm heroku
        hetzner host k8s kubernetes lambda netlify prod production railway render rollout ship
        staging vercel""",
    "infrastructure": "ansible aws bucket cdk cloudformation infrastructure pulumi s3 terraform",
    "releases": "changelog release semver version",
    "containers": "compose container docker dockerfile kubernetes podman",
    "database": """alembic column database db drizzle dynamodb mariadb migration mongo mongodb mysql
        orm postgres postgresql prisma query schema sql sqlalchemy sqlite table uuid""",
    "prices": "cents currency decimal discount money payment price refund stripe",
    "dates": "date datetime iso8601 timestamp timezone utc",
    "interface": """accessibility angular bootstrap browser button chrome component compose css
        dropdown firefox frontend html jinja layout markup modal navbar react safari sass scss
        svelte swiftui tailwind template ui vue wcag""",
    "code style": """biome clippy eslint flake8 format formatter gofmt indent lint linter prettier
        rubocop ruff tabs tidy""",
    "programming language": """elixir golang java javascript kotlin php python ruby rust scala swift
        typescript""",
    "tickets": "asana backlog bug issue jira linear sprint ticket trello",
    "monitoring": """alert crash datadog debug error exception grafana latency log logging metrics
        monitor monitoring prometheus sentry structlog trace""",
    "access": """admin auth auth0 authentication authorisation authorization jwt keycloak login
        oauth okta password permission signin sso""",
    "secrets": "credential dotenv env secret token vault",
    "background work": """async asynchronous background celery cron kafka queue rabbitmq sidekiq
        worker""",
    "caching": "cache cdn memcached redis",
    "api": "api endpoint graphql grpc openapi webhook",
    "documentation": "docs docstring document documentation mkdocs readme sphinx wiki",
    "mail": "email mail mailgun newsletter notify postmark sendgrid smtp",
    "legal": "analytics compliance consent cookie eu gdpr gpl hipaa licence license mit privacy",
}


@cache
def _by_stem() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for area, listed in _WORDS.items():
        for word in listed.split():
            found.setdefault(stem(word), set()).add(area)
    return found


def descriptions() -> list[str]:
    """A text for each area. To a model, it also stands for the words that no list has."""
    return [f"{area}: {', '.join(listed.split())}" for area, listed in _WORDS.items()]


def areas(words: Iterable[str]) -> set[str]:
    """The areas that these folded words point to."""
    return {area for word in words for area in _by_stem().get(stem(word), ())}
