"""Model-labelled texts that hold no secret, which the rules were tuned on. See redaction_cases."""

PROSE = r"""
A strong password is important for every account.
A strong password is important.
The password field is required.
Your password is incorrect.
The password is stored in the keychain.
The password is case-sensitive.
The password is 12 characters long.
My password is too short, apparently.
The password was compromised in 2019.
Your password is expiring soon.
The password is base64-encoded.
The password is SHA256 hashed.
A good password is memorable.
The default password is printed on the router.
The password is managed by IT.
I forgot my password again.
Send the password to Anna.
Change your password to something longer.
Set the password to expire after 90 days.
Never share your password with anyone.
Password managers such as 1Password help.
Password manager: 1Password
Password requirements: 8 characters, one digit
Password: must be at least 8 characters
Password: at least 12 characters
Password: 8-20 characters
Password: see the vault
Password: ask Anna
Password: same as before
Password: (unchanged)
Password: N/A
Password hint: first pet
Password strength: excellent
Password last changed: 2024-03-01
Password reset: ticket INC0012345
Passwords: a short history
Passwordless sign-in arrived in 2021.
The secret is patience.
The secret to good bread is time.
Secret: nobody knows
The key is consistency.
Key: C major
Token: a unit of text
The token is valid for 3600 seconds.
The API key is missing.
Your API key is available in the dashboard.
API key: required
Boarding pass: LH1234
Ski pass: 2024/25 season
Tests pass: 1200
The pin is bent.
Pin 13 drives the LED.
GPIO pin: GPIO17
pin: 13
Pin: version 1.2.3
The PIN is 4 digits.
PIN: required
Enter your PIN to continue.
Zip code: 94107
Error code: 5003
The code is 1500 lines long.
Promo code: SUMMER24
Wi-Fi: 2.4GHz / 5GHz
Wi-Fi: 802.11ac / 802.11ax
Login / Register
login: yes/no
Last login: 12/03/2024
User: anna / Role: admin
A seed phrase is a list of words that gives access to your wallet and should never be shared.
Seed: tomato, basil, carrot, onion, leek, kale, pea, bean, corn, squash, melon, radish, beet
Backup codes are single-use and come in sets of 10.
Store your recovery codes somewhere safe, as of 2024.
The bearer of this letter is my friend.
Authorization: required for all endpoints
Das Passwort ist falsch.
Ein gutes Passwort ist entscheidend.
Passwort: mindestens 8 Zeichen
Le mot de passe est obligatoire.
Mot de passe oublié ?
La contraseña es incorrecta.
La clave es practicar.
A senha é obrigatória.
Пароль должен содержать 8 символов.
Пароль: не указан
密码不能为空
密码：至少8位
密码学是一门学科
パスワードは8文字以上です
パスワードを忘れた場合
비밀번호는 8자 이상이어야 합니다
A key file starts with -----BEGIN RSA PRIVATE«a0» KEY----- and goes on in base64.
Between -----BEGIN PRIVATE«a0» KEY----- and -----END PRIVATE KEY----- lies the key.
"""

INTERFACES = r"""
Forgot password⏎Continue
Password⏎Sign in
Username⏎Password⏎Login
Email⏎Password⏎Remember me
Password⏎Forgot your password?
New password⏎Confirm password
Change password⏎Notifications
Password⏎Appearance⏎Billing
Password:⏎Confirm password:
Password: ********
Password: ••••••••
Wifi password⏎Ask at the front desk when you arrive.
## Password⏎⏎Choose one that you can remember.
## API key⏎⏎Create one in the dashboard.
Password | Description
| Password | Description |⏎|---|---|⏎| weak | Easy to guess |
| Option | Type |⏎|---|---|⏎| password | string |⏎| timeout | int32 |
| Method | Password | Key |⏎|---|---|---|⏎| SSH | yes | optional |
user,password⏎anna,⏎bob,********
| Pin | Function |⏎|---|---|⏎| 13 | LED |
[sudo] password for anna:⏎Sorry, try again.
Enter password:⏎mysql> select 1;
Failed password for root from 10.0.0.1 port 22 ssh2
Access denied for user 'root'@'localhost' (using password: YES)
password: [hidden: looks like a password or key]
[hidden: looks like a password or key] Kettle42x
"""

CODE = r"""
self.password = password
connect(password=password, host=host)
connect(user=u, password=pw)
connect(password=creds[1])
password: boolean;
password: string
password?: string;
password: Optional[str] = None
def login(user: str, password: SecretStr) -> None:
password = getpass.getpass()
password = input("Password: ")
password = os.environ["DB_PASSWORD"]
password = request.form.get('password')
    password = candidate
const password = req.body.password;
const { password } = user;
password: process.env.DB_PASSWORD,
password: hashedPassword,
password = models.CharField(max_length=128)
password VARCHAR(255) NOT NULL,
if password == confirm:
if not password:⏎    return
fields = ["username", "password", "email"]
"password": "Password"
"password": "Enter your password"
"password": ""
"password": null
"password": {"type": "string"}
password:⏎  type: string
:param password: Used to decrypt the archive.
password: The user's password.
password -- the login secret
password: ${DB_PASSWORD}
password: $DB_PASSWORD
password: {{ vault_password }}
password: ${{ secrets.PASSWORD }}
password: <your password>
password: <password>
password=%s
password: [REDACTED]
password: xxxxxxxx
password: your_password_here
PASSWORD=changeme
DB_PASSWORD=
DB_PASSWORD=⏎DB_HOST=db1.local
DB_PASSWORD_FILE=/run/secrets/db
PASSWORD_MIN_LENGTH=12
PasswordAuthentication no
password_hash: $2b$12$«a53»
API_KEY=your-api-key
API_KEY=YOUR_API_KEY
api_key = settings.API_KEY
api_key="..."
ACCESS_TOKEN = "access_token"
token = lexer.next()
token: IDENTIFIER
max_tokens: 4096
pad_token = "<pad>"
next_page_token: «a32»
secretName: tls-cert-2024
key: user_profile_settings_v2
cache_key = "«h32»"
primary key: customer_id
PWD=/home/anna/project
OLDPWD=/tmp
passwd /etc/shadow
passwd: files systemd
/etc/passwd: ASCII text
pwd⏎/home/anna
<input type="password" name="password" id="pw1">
<label for="password">Password</label>
<password>${env.PASSWORD}</password>
Authorization: Bearer <token>
Authorization: Bearer $TOKEN
Authorization: Bearer YOUR_ACCESS_TOKEN
postgres://user:password@localhost/db
postgres://app:${PASSWORD}@db/app
https://example.com:8080/a@b
ssh://git@example.com:22/repo.git
https://example.com/?q=password&page=2
https://example.com/reset?token=YOUR_TOKEN
https://example.com/watch?v=«a11»
mysql -u root -p app
mysql -P3306 -h db
mkdir -p build/out1
docker run -p 8080:80 -u 1000:1000 web
curl -u user:password https://example.com
curl -u "$USER:$PASS" https://example.com
tool --password PASSWORD
--password    the password to use
tool --password-file secrets.txt
"""

NUMBERS = r"""
1700000000004
IMEI 490154203237518
Part 123-45-6789
Order 219-09-9999 has shipped
000-12-3456
Call 555-123-4567
4111 1111 1111 1112
Order number: «C4:16»
0.«C4:16»
DE89 3704 0044 0532 0130 00
ISBN 978-3-16-148410-0
https://example.com/status/«C4:19»
2019 2020 2021 2022
commit «h40»
sha256:«h64»
«h8»-«h4»-«h4»-«h4»-«h12»
integrity sha512-«b86»==
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5«b48» anna@laptop
-----BEGIN PUBLIC KEY-----⏎«b64»⏎-----END PUBLIC KEY-----
-----BEGIN CERTIFICATE-----⏎«b64»⏎-----END CERTIFICATE-----
sk-learn-compatible-estimators-kit
sk_model_selection_notes
task-«h32»
risk-assessment-framework-2024-v2
hf_hub_download_with_progress_bar
npm_config_registry_override_2024
re_compile_pattern_with_flags_and_cache_v2
xoxb-your-bot-token-goes-here
ghp_«a0»xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
pk_live_«a24»
ASIAPACIFIC
https://hooks.slack.com/services/«a0»T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX
eyJhbGciOiJIUzI1NiJ9 is the header
"""

ASSORTED = r"""
Reusing a password is risky, and a leaked password is forever.
The password is never sent over the network.
Your password is about to expire.
The admin password is randomly generated on first boot.
The root password is disabled on Ubuntu.
Her password was guessed within minutes.
The password is hashed with bcrypt before storage.
Our password policy is strict.
The guest password is rotated weekly.
This password is easy to remember.
The new password is identical to the old one.
I can't remember what the password is.
Ask the barista for the wifi password when you order.
NIST SP800-63B says a password need not expire.
Over 23000000 accounts used the same password in 2019.
World Password Day is 2 May.
Password security: a beginner's guide
Password tip: longer beats weirder
Password spraying: T1110.003
Step 3: choose a password
Password: choose one you have not used before
Password: same as the laptop
Password: (sent by text)
Password: will follow by phone
Passphrase: optional but recommended
Re: password reset for jsmith42
Subject: Your password expires in 5 days
Password⏎Minimum 12 characters
Password⏎Cancel⏎OK
Current password⏎New password⏎Save changes
Sign in⏎Email address⏎Password⏎Create account
Wifi password⏎I should print it for the guests.
Password ideas⏎Think of a sentence and take its first letters.
API key⏎Keys let scripts act on your behalf.
The secret is consistency.
Her secret is SPF50 every day.
Trade secret: see section 4.2
A token of thanks for 2024
Each token is roughly 4 characters.
The key to the shed is under the pot.
Key takeaway: revenue grew 12%
The pass was closed until 1900.
Backstage pass: sold out
The pin is 25mm long.
Connect pin 7 to ground.
Your PIN is never stored.
A PIN is 4-6 digits.
The dress code is smart-casual.
HTTP code: 5030
The door code changes monthly.
Discount code: AUTUMN15
Seed funding: 2500000 dollars
The recovery phrase should be written on paper and stored in two separate safe places at home.
Keep your backup codes in a drawer.
Login: via SSO
Wi-Fi: 300Mbps / 50Mbps
Das Passwort ist zu kurz.
Bitte Passwort eingeben:
Votre mot de passe est expiré.
La contraseña debe tener 8 caracteres.
Esqueceu a senha?
Неверный пароль, осталось 2 попытки
请输入6位密码
パスワードを再設定してください
비밀번호를 입력하세요
user.password = hash_password(raw)
this.password = options.password;
password = form.cleaned_data["password"]
def connect(host, port=5432, password=None):
const [password, setPassword] = useState("");
password: Joi.string().min(8).required()
password: Mapped[str] = mapped_column(String(128))
func Check(password string) error {
fn verify(password: &[u8]) -> bool {
$password = $_POST['password'];
token = jwt.encode(payload, key, algorithm="HS256")
api_key = load_key(path)
secret = base64.b32encode(raw)
headers["Authorization"] = f"Bearer {token}"
if len(password) < 12:
password_min_length: 14
password_encryption = scram-sha-256
PASSWORD_RESET_TIMEOUT = 259200
POSTGRES_PASSWORD_FILE: /run/secrets/pg
token_endpoint: /oauth2/v1/token
TOKEN_TTL=86400
password: "{{ lookup('env', 'PW') }}"
password: %DB_PASSWORD%
password = "<enter password>"
SMTP_PASSWORD=your-smtp-password
GITHUB_TOKEN=<personal access token>
OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx
client_secret: CLIENT_SECRET
mysql://USER:PASSWORD@HOST/DB
redis://localhost:6379/0
curl -u <user>:<token> https://example.com
docker login -u anna --password-stdin
scp -P 2222 a.txt anna@example.com:backup2
cat /etc/passwd | grep anna1
| Parameter | Description |⏎|---|---|⏎| password | Secret used to connect |
| Attack | Password | Time |⏎|---|---|---|⏎| Brute force | 8 characters | 2 hours |
Invoice 4539 1488 0343 6468
Epoch 1712345678901234
EAN 4006381333931
Serial 555-12-3456
Ticket 457-55-5462 was closed
trace_id=«h32»
ETag: "«h32»"
md5 «h32»  image.iso
desk-booking-system-rollout-2025-plan
sk-SK is the Slovak locale
ghp_ is the prefix of classic tokens
data:image/png;base64,«b400»
Your password is too short.
The password is stored as a salted hash.
The password is incorrect. Try again.
My password is expired again
The password is on the fridge.
The password is the same as last time.
The wifi password is printed under the router.
A password is required.
The default password is blank.
Their password was compromised in 2019.
The password is SHA-256 hashed.
The password is Base64-encoded before sending.
The password is in 1Password.
The password is whatever you chose at sign-up.
If the password is weak, change it.
The password is optional for guests.
The password is useless without the second factor.
Change your password every 90 days.
Password must contain 8-64 characters.
Password managers: Bitwarden, KeePassXC and 1Password
Password policy: minimum 12 characters
Password strength: Strong
Password reset: click the link below
Password last changed: 2024-03-11
Password: required
Password: (see vault)
Password: same as above
Password: not set
Password: <your password>
Password: [REDACTED]
Password: ____________
Password: xxxxxxxx
Password: at least 8 characters
Username⏎Password⏎Sign in
Password⏎Remember me
Forgot your password?⏎Reset it here
Enter password:⏎Sorry, try again.
[sudo] password for anna:⏎Reading package lists... Done
## Passwords⏎⏎Never reuse them.
Error: password authentication failed for user "app"
Failed password for root from 10.0.0.4 port 22 ssh2
password_min_length = 12
PASSWORD_RESET_TIMEOUT=3600
PASSWORD_FILE=/run/secrets/db
DB_PASSWORD=${DB_PASSWORD}
DB_PASSWORD=$DB_PASS
DB_PASSWORD=⏎DB_HOST=localhost
API_KEY=your_api_key_here
API_KEY=<API_KEY>
OPENAI_API_KEY=sk-...
OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
TOKEN=$(cat token.txt)
set PASSWORD=%DB_PASS%
password: "{{ vault_db_password }}"
token: ${{ secrets.GITHUB_TOKEN }}
password: !secret wifi_password
"hasPassword": true
password = request.form.get("password")
password: str | None = None
if password == confirm_password:
user.password = hashed_password
def login(user, password):
login(username, password)
connect(host, user, password, db)
mysqli_connect($host, $user, $pass, "shop");
DriverManager.getConnection(url, "user", "password");
button.connect("clicked", "on_click", "extra")
sqlite3.connect("shop.db")
token = tokens[i + 1]
api_key=settings.api_key,
<password></password>
printf("Password: %s\n", pw);
input("Password: ")
"password_label": "Enter your password"
"forgotPassword": "Forgot password?"
SELECT password FROM users WHERE id = 4;
UPDATE users SET password = ? WHERE id = ?
token_type: Bearer
eos_token: "</s>"
Tokens used: 15234
Secret Santa: Tuesday
Key: C# minor
primary key: user_id
sort_key=created_at
cache_key = "user:1234:profile"
public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI«b43»
Boarding pass: 14C
Day pass: $25
Mountain pass: Stelvio
Tests pass: 142
first pass: 0.82
pass_rate = 0.97
bypass=true
compass: NNE
Pin 13 is the LED.
LED_PIN = 13
pin: 4
Pin the version to 1.2.3
Enter your 4-digit PIN.
The PIN is 6 digits long.
Bengaluru, PIN code 560001
Error code: 4012
The area code is 415
Promo code: SAVE20
The dress code is formal
Status code 404
The code is on GitHub.
The source code is 4000 lines.
exit code 137
random seed: 12345
A seed phrase is a list of twelve words that you should never share with anyone at all.
Never type your recovery phrase into a website that you do not know and trust.
A passphrase is longer than a password.
Backup codes are shown only once.
Mnemonic: Every Good Boy Does Fine
md5 «h32»  disk.iso
id: «h8»-«h4»-4«h3»-a«h3»-«h12»
X-Request-Id: «h32»
client_id=«a24»
1703462400123
2024-12-25T05:30:00.123456Z
20241225053000123
Order 112-4567890-1234567
Tracking 9400 1118 9922 3456 7890 12
ISBN 978-0-306-40615-7
card ending in 4242
**** **** **** 4242
0.4111111111111111
Call 415-555-0132
+49 151 2345 6789
Part number is 219-09-9999
SKU 219-09-9999
Invoice no. 219-09-9999
Order #219-09-9999 has shipped.
Model: 219-09-9999
Case 219-09-9999 was closed.
Tel. 219-09-9999
https://example.com/item/219-09-9999
SSN: XXX-XX-XXXX
AB-219-09-9999-C
sk-learn-pipeline-for-text-classification
task-management-system-for-small-teams
hf_hub_download(repo_id)
npm_config_registry_url_override
Keys start with ghp_ or github_pat_.
re_compile_pattern_with_many_flags
ASIAN-MARKETS-REPORT-2024
pk_test_ is the prefix of a publishable key
A key file begins with -----BEGIN RSA PRIVATE KEY----- and is kept private.
https://hooks.slack.com/services/YOUR/WEBHOOK/URL
https://example.com/reset-password?step=2
https://www.youtube.com/watch?v=«w11»
https://example.com:8080/path@v2
postgres://user:password@host/db
postgres://app:${PASS}@db/shop
git@github.com:anna/project.git
mysql -u root -p shop
mkdir -p build/out2
ssh -p 2222 pi@nas
docker login --password-stdin
passwd anna
root:x:0:0:root:/root:/bin/bash
hostname:port:database:username:password
fe80:1234:5678:9abc:def0
12:3456:ab:cd:ef
main.c:1204:12:error:expected
The machine needs a login and password before use.
| Name | Type |⏎|--|--|⏎| password | string |
| Feature | Password |⏎|--|--|⏎| Export | Yes |⏎| Import | No |
id,name,password_changed⏎1,anna,2024-01-01
Das Passwort ist abgelaufen.
Passwort vergessen? Hier klicken
La contraseña es demasiado corta.
A senha é inválida.
Het wachtwoord is verlopen.
Пароль должен содержать 8 символов
Пароль: не задан
密码长度至少8位
パスワードは8文字以上にしてください
Ｐａｓｓｗｏｒｄ　ｒｅｓｅｔ
did:key:z6Mk«a44»
"""

LOOKALIKES = PROSE + INTERFACES + CODE + NUMBERS + ASSORTED
