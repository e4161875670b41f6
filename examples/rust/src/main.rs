//! A game that steps its world itself, with one call of plain JSON for each tick.

use serde_json::{json, Value};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{env, error::Error, process, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Throng {
    agent: ureq::Agent, // keeps the connection open
    url: String,
    token: Option<String>,
}

impl Throng {
    /// Calls a method, and retries while the service is unavailable. With a requestId, the request still applies once.
    fn call(&self, method: &str, request: &Value) -> Result<Value> {
        let give_up = Instant::now() + Duration::from_secs(15);
        loop {
            let url = format!("{}/throng.v1.WorldService/{method}", self.url);
            let mut post = self.agent.post(&url).set("Content-Type", "application/json");
            if let Some(token) = &self.token {
                post = post.set("Authorization", &format!("Bearer {token}"));
            }
            let (unavailable, why) = match post.send_string(&request.to_string()) {
                Ok(response) => match serde_json::from_reader(response.into_reader()) {
                    Ok(answer) => return Ok(answer),
                    Err(error) => (error.is_io(), error.to_string()),
                },
                Err(ureq::Error::Status(status, response)) => (status == 503, response.into_string()?),
                Err(error) => {
                    let lost = matches!(error.kind(), ureq::ErrorKind::ConnectionFailed | ureq::ErrorKind::Io);
                    (lost, error.to_string())
                }
            };
            if !unavailable || Instant::now() > give_up {
                return Err(format!("{method}: {why}").into());
            }
            thread::sleep(Duration::from_millis(200));
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn play(throng: &Throng, world: &str) -> Result<()> {
    let step = |tick: u32, inputs: &[Value]| -> Result<Value> {
        let request = json!({"world": world, "requestId": format!("tick-{tick}"), "inputs": inputs});
        let answer = throng.call("Step", &request)?;
        match list(&answer["failures"]).first() {
            Some(failure) => Err(failure.to_string().into()),
            None => Ok(answer),
        }
    };

    let cast = [json!({"spawn": {"role": "Wolf"}}), json!({"addPlayer": {"name": "ada", "at": {"x": 12}}})];
    let first = step(0, &cast)?;
    // Ids are 64-bit, so they come as strings. They go back as they came.
    let (wolf, ada) = (&first["spawned"][0]["ids"][0], &first["spawned"][1]["ids"][0]);

    // As if the answer had been lost: the same request gets the same ids, and no second wolf.
    if step(0, &cast)?["spawned"] != first["spawned"] {
        return Err("a retry was applied twice".into());
    }

    for tick in 1..300 {
        let x = f64::max(2.0, 12.0 - f64::from(tick) / 6.0);
        let mut inputs = vec![json!({"place": {"who": ada, "at": {"x": x}}})];
        if tick == 60 {
            inputs.push(json!({"hit": {"who": wolf, "by": ada, "damage": 5}}));
        }
        for event in list(&step(tick, &inputs)?["frame"]["events"]) {
            let (name, fields) = (event["name"].as_str().unwrap_or_default(), &event["fields"]);
            if event["kind"] == "state" {
                println!("tick {tick}: {name} is now in {}", fields["to"]);
            } else if event["kind"] == "damage" {
                println!("tick {tick}: {name} loses {:.1}", fields["amount"].as_f64().unwrap_or_default());
                if event["who"] == *ada && event["other"] == *wolf {
                    return Ok(());
                }
            }
        }
    }
    Err("the wolf never bit back".into())
}

fn run(url: &str) -> Result<()> {
    let throng = Throng {
        agent: ureq::builder().timeout(Duration::from_secs(10)).build(),
        url: url.trim_end_matches('/').into(),
        token: env::var("THRONG_TOKEN").ok(),
    };
    let world = format!("rust-{}", SystemTime::now().duration_since(UNIX_EPOCH)?.as_nanos());
    throng.call("CreateWorld", &json!({"world": world, "requestId": "create", "stepped": true}))?;
    let played = play(&throng, &world);
    let deleted = throng.call("DeleteWorld", &json!({"world": world}));
    played.and(deleted.map(drop))
}

fn main() {
    let url = env::args().nth(1).unwrap_or_else(|| {
        eprintln!("usage: throng-client URL");
        process::exit(2);
    });
    if let Err(error) = run(&url) {
        eprintln!("{error}");
        process::exit(1);
    }
}
