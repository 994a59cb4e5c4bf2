//! Writes an object of any size, a part at a time. It appears whole or not at all.

use keelson_outbound::Method;

use crate::{
    Bucket, Error, NewObject,
    request::Request,
    xml::{document, field, group},
};

/// S3 wants at least 5 MiB in every part but the last.
const SMALLEST_PART: u64 = 8 << 20;
const MOST_PARTS: u64 = 10_000;

/// An object that is being written.
pub struct Upload<'a> {
    bucket: &'a Bucket,
    object: NewObject<'a>,
    /// The store's ID for an upload in parts, once it has begun.
    id: Option<String>,
    /// The `ETag` of each part that was sent.
    parts: Vec<String>,
    sent: u64,
}

impl<'a> Upload<'a> {
    /// Sends nothing yet.
    pub fn new(bucket: &'a Bucket, object: NewObject<'a>) -> Self {
        Self { bucket, object, id: None, parts: Vec::new(), sent: 0 }
    }

    /// How many bytes the next call of [`send`](Self::send) must be given.
    pub fn wants(&self) -> usize {
        let part = SMALLEST_PART.max(self.object.size.div_ceil(MOST_PARTS));
        part.min(self.object.size - self.sent) as usize
    }

    /// Sends the next bytes, and says whether the object is now there.
    pub async fn send(&mut self, bytes: Vec<u8>) -> Result<bool, Error> {
        if bytes.len() != self.wants() {
            return Err(Error::Invalid("the content is not of the size that was given".into()));
        }
        let (bucket, object, length) = (self.bucket, self.object, bytes.len() as u64);
        if length == object.size {
            bucket.send(object.request("PutObject", Method::PUT).body(bytes)).await?;
            return Ok(true);
        }
        let id = match self.id.clone() {
            Some(id) => id,
            None => self.begin().await?,
        };
        let number = (self.parts.len() + 1).to_string();
        let request = Request::new("UploadPart", Method::PUT).key(object.key).body(bytes);
        let answer = bucket.send(request.with("partNumber", &number).with("uploadId", &id)).await?;
        let etag = answer.headers.get("etag").and_then(|etag| etag.to_str().ok());
        self.parts.push(etag.ok_or_else(|| Error::Unreadable("a part has no ETag".into()))?.into());
        self.sent += length;
        if self.sent < object.size {
            return Ok(false);
        }

        let part = |(etag, number): (_, usize)| {
            group("Part", &(field("PartNumber", number) + &field("ETag", etag)))
        };
        let parts: String = self.parts.iter().zip(1..).map(part).collect();
        let request = Request::new("CompleteMultipartUpload", Method::POST).key(object.key);
        let request =
            request.with("uploadId", &id).body(document("CompleteMultipartUpload", &parts));
        bucket.ask(request, "CompleteMultipartUploadResult").await.map(|_| true)
    }

    /// Discards the parts that were sent, if the store can be reached and allows it.
    pub async fn abandon(self) {
        if let Some(id) = &self.id {
            self.abort(id).await;
        }
    }

    async fn begin(&mut self) -> Result<String, Error> {
        // The parts that an interrupted writer left would be billed for good. Failing to clear
        // them is no reason not to write.
        let key = self.object.key;
        let list = Request::new("ListMultipartUploads", Method::GET).on("uploads");
        let left = self.bucket.ask(list.with("prefix", key), "ListMultipartUploadsResult").await;
        for upload in &left.unwrap_or_default().children {
            if upload.name == "Upload" && upload.get("Key") == key {
                self.abort(upload.get("UploadId")).await;
            }
        }

        let request = self.object.request("CreateMultipartUpload", Method::POST).on("uploads");
        match self.bucket.ask(request, "InitiateMultipartUploadResult").await?.get("UploadId") {
            "" => Err(Error::Unreadable("an upload has no ID".into())),
            id => Ok(self.id.insert(id.into()).clone()),
        }
    }

    async fn abort(&self, id: &str) {
        // With no ID, this request would delete the object.
        if !id.is_empty() {
            let request = Request::new("AbortMultipartUpload", Method::DELETE).key(self.object.key);
            let _ = self.bucket.send(request.with("uploadId", id)).await;
        }
    }
}
