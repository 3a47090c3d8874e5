"""The prefixes of vendors' keys. Lengths are lower bounds, since vendors lengthen their formats."""

from typing import NamedTuple


class Format(NamedTuple):
    """`shortest` counts what follows the prefix, and `alphabet` is the inside of a regex class."""

    vendor: str
    prefixes: str
    shortest: int = 20
    alphabet: str = "A-Za-z0-9_-"


_PLAIN = "A-Za-z0-9"
_HEX = "a-f0-9"
_DOTTED = "A-Za-z0-9_.-"
_BASE64 = "A-Za-z0-9_+/=-"

FORMATS = (
    # AI
    Format("OpenAI, Anthropic, OpenRouter, DeepSeek and others", "sk-"),
    Format("Hugging Face", "hf_ api_org_", 24, _PLAIN),
    Format("Groq", "gsk_"),
    Format("xAI", "xai-", 30),
    Format("Perplexity", "pplx-"),
    Format("Replicate", "r8_"),
    Format("NVIDIA", "nvapi-"),
    Format("Cerebras", "csk-", 30),
    Format("Fireworks", "fw_", 20, _PLAIN),
    Format("Together", "tgp_v1_"),
    Format("Pinecone", "pcsk_"),
    Format("LangSmith", "lsv2_ ls__"),
    Format("Tavily", "tvly-"),
    Format("Firecrawl", "fc-", 32, _HEX),
    Format("Jina", "jina_", 30),
    Format("Voyage", "pa-", 40),
    Format("LlamaCloud", "llx-", 30),
    Format("Weights & Biases", "wandb_v1_"),
    Format("Amazon Bedrock", "ABSK bedrock-api-key-", 60, _BASE64),
    # Cloud and hosting
    Format("AWS", "AKIA ASIA ABIA ACCA", 16, "A-Z0-9"),
    Format("Google", "AIza GOCSPX-"),
    Format("Google OAuth", "ya29. 1//0 AQ.Ab", 20, _DOTTED),
    Format("Alibaba Cloud", "LTAI", 12, _PLAIN),
    Format("Tencent Cloud", "AKID", 28, _PLAIN),
    Format("DigitalOcean", "dop_v1_ doo_v1_ dor_v1_"),
    Format("Cloudflare", "cfut_ cfat_ cfk_"),
    Format("Heroku", "HRKU-"),
    Format("Fly.io", "fo1_ fm1r_ fm2_", 30, _BASE64),
    Format("Netlify", "nfp_"),
    Format("Vercel", "vcp_ vck_ vercel_blob_rw_"),
    Format("Render", "rnd_", 24, _PLAIN),
    Format("Supabase", "sbp_ sb_secret_"),
    Format("PlanetScale", "pscale_tkn_ pscale_pw_ pscale_oauth_", 20, _DOTTED),
    Format("Neon", "napi_", 40, _PLAIN),
    Format("Aiven", "AVNS_", 14),
    Format("Databricks", "dapi", 32, _HEX + "-"),
    Format("Tailscale", "tskey-"),
    Format("HashiCorp Vault", "hvs. hvb. hvr."),
    Format("Doppler", "dp.pt. dp.st. dp.sa. dp.ct.", 30, _DOTTED),
    Format("Pulumi", "pul-", 40, _HEX),
    Format("1Password", "ops_eyJ", 40, _BASE64),
    Format("Dropbox", "sl.", 100, _DOTTED),
    Format("OpenShift", "sha256~", 40),
    # Code hosting, packages and builds
    Format("GitHub", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, _DOTTED),
    Format(
        "GitLab",
        "glpat- gldt- glrt- glptt- glcbt- gloas- glft- glsoat- glagent- GR1348941",
        18,
        _DOTTED,
    ),
    Format("Atlassian and Bitbucket", "ATATT ATCTT ATBB", 24, _BASE64),
    Format("npm", "npm_", 30, _PLAIN),
    Format("PyPI", "pypi-", 40),
    Format("RubyGems", "rubygems_", 40, _HEX),
    Format("NuGet", "oy2", 43, "a-z0-9"),
    Format("Docker", "dckr_pat_ dckr_oat_"),
    Format("JFrog", "AKCp cmVmdGtu", 50, _PLAIN),
    Format("CircleCI", "CCIPAT_ CCIPRJ_"),
    Format("Buildkite", "bkua_"),
    Format("SonarQube", "squ_ sqp_ sqa_", 40, _HEX),
    Format("Sourcegraph", "sgp_", 40),
    # Payment and commerce
    Format("Stripe and Clerk", "sk_live_ sk_test_ rk_live_ rk_test_", 16),
    Format("Stripe and Svix webhooks", "whsec_", 20, _BASE64),
    Format("ElevenLabs and others", "sk_", 32, _PLAIN),
    Format("Square", "sq0atp- sq0csp-"),
    Format("Square and Meta", "EAA", 56),
    Format("Braintree", "access_token$production$", 30, "a-z0-9$"),
    Format("Shopify", "shpat_ shpca_ shppa_ shpss_"),
    Format("Paddle", "pdl_live_apikey_ pdl_sdbx_apikey_"),
    Format("Flutterwave", "FLWSECK- FLWSECK_TEST-"),
    Format("Plaid", "access-production- access-sandbox-", 36, _HEX + "-"),
    # Mail and chat
    Format("Slack", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe.xoxp- xoxe.xoxb- xapp-", 16),
    Format("Slack cookies", "xoxd-", 20, "%" + _BASE64),
    Format("SendGrid", "SG.", 30, _DOTTED),
    Format("Mailgun", "key-", 32, _PLAIN),
    Format("Brevo", "xkeysib- xsmtpsib-"),
    Format("Resend", "re_", 28, _PLAIN + "_"),
    Format("MailerSend", "mlsn.", 40),
    Format("Twilio", "SK", 32, _HEX),
    # Work tools and monitoring
    Format("Notion", "ntn_ secret_", 36, _PLAIN),
    Format("Linear", "lin_api_ lin_oauth_"),
    Format("Figma", "figd_"),
    Format("HubSpot", "pat-na1- pat-na2- pat-eu1-"),
    Format("Postman", "PMAK-"),
    Format("Contentful", "CFPAT-"),
    Format("Typeform", "tfp_", 40),
    Format("Apify", "apify_api_"),
    Format("Mapbox", "sk.eyJ", 30, _DOTTED),
    Format("Sentry", "sntrys_ sntryu_", 30, _BASE64),
    Format("Grafana", "glc_ glsa_ eyJrIjoi", 30, _BASE64),
    Format("New Relic", "NRAK- NRII- NRAA-"),
    Format("Dynatrace", "dt0c01.", 60, _DOTTED),
    Format("PostHog", "phx_", 30),
    # Encryption and wallets
    Format("age", "AGE-SECRET-KEY-", 40),
    Format("Bitcoin wallets", "xprv yprv zprv", 100, _PLAIN),
    Format("Nostr", "nsec1", 50, _PLAIN),
)

# Keys whose mark is not at their start: the mark, and the pattern of the whole key.
MARKED_INSIDE = (
    (":AA", r"(?<!\d)\d{6,12}:AA[\w-]{30,}"),  # Telegram
    (".", r"(?<![\w-])[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}"),  # Discord
    ("-us", r"\b[a-f0-9]{32}-us\d\d?\b"),  # Mailchimp
    (".atlasv1.", r"\b\w{14}\.atlasv1\.[\w=-]{40,}"),  # Terraform Cloud
    ("Q~", r"(?<![\w~.-])[\w~.]{3}\dQ~[\w~.-]{30,}[\w~-]"),  # Microsoft Entra
    ("JQQJ99", r"\b\w{52}JQQJ99\w{18,}"),  # Azure
    ("pat", r"\bpat[A-Za-z0-9]{14}\.[a-f0-9]{64}"),  # Airtable
)
