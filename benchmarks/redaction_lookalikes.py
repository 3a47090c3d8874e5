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

LOOKALIKES = PROSE + INTERFACES + CODE + NUMBERS
